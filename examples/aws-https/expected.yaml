---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingStack
metadata:
  name: eks-east
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      name: eks-east-provider-config-helm-1d2318e8
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: eks-east-cert-manager-46c649ae
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: eks-east-envoy-gateway-9c576b10
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-3cdca90c5dbf
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-cert-manager-claim-7da86e18
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-certificate-782aed4f
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-cluster-uid-37879d3e
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-envoy-gateway-claim-389f4273
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-gateway-4f72d9b0
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-gateway-class-4a90d5f9
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-gateway-namespace-f0f7d4fe
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-gateway-proxy-95973899
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: eks-east-issuer-bc312e23
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ProviderConfig
      name: eks-east-provider-config-kubernetes-092e7e5c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-cert-manager-by-issuer-78e68c6b
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-cert-manager-claim-by-cert-manager-7917ecd1
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-certificate-by-gateway-3e1af4ee
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-envoy-gateway-by-gateway-proxy-32799b4c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-envoy-gateway-claim-by-envoy-gateway-8c9213b9
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-gateway-class-by-gateway-d08d954b
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-gateway-proxy-by-gateway-class-a6a3cf9c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-issuer-by-certificate-f2204470
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-provider-config-helm-by-cert-manager-cl-591c3420
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-provider-config-helm-by-envoy-gateway-c-4ae59252
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: eks-east-usage-provider-config-kubernetes-by-provider-f1ea98e9
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Gateway has an address and passes its gate. Only clients with private
      IP addresses can connect. To let in others, list their ranges in spec.gateway.service.loadBalancerSourceRanges.
    reason: Available
    status: "True"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'All required components are ready. These get no more fixes, so state
      later versions: cert-manager v1.17.1.'
    reason: Available
    status: "True"
    type: ComponentsReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Gateway has a proxy.
    reason: Available
    status: "True"
    type: ProxyReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  gateway:
    address: k8s-envoy-0123456789.elb.us-east-1.amazonaws.com
    addresses:
    - type: Hostname
      value: k8s-envoy-0123456789.elb.us-east-1.amazonaws.com
    exposure: Private
    name: inference-gateway
    namespace: serving-system
    url: https://east.inference.example.com
  tenants:
    reservedNamespaces:
    - cert-manager
    - envoy-gateway-system
    trafficLimits: false
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: cert-manager
    crossplane.io/external-name: cert-manager
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/lock: wide-b6150f8531fb36ddcee690a85484dda6
  name: eks-east-cert-manager-46c649ae
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    chart:
      name: cert-manager
      repository: https://charts.jetstack.io
      version: v1.17.1
    namespace: cert-manager
    values:
      crds:
        enabled: true
        keep: true
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/cert-manager
    wait: true
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-helm-1d2318e8
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: cert-manager-claim
    servingstack.fn.crossplane.io/component: cert-manager
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-cert-manager-claim-7da86e18
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.17.1
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/eks-east on eks-east
        name: helm-release.cert-manager.cert-manager
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: certificate
    servingstack.fn.crossplane.io/component: certificate
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/lock: wide-50d7345cb3ae03bf5f05abf4cd0450c1
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-certificate-782aed4f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: cert-manager.io/v1
      kind: Certificate
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/eks-east on eks-east
        name: inference-tls
        namespace: serving-system
      spec:
        dnsNames:
        - east.inference.example.com
        issuerRef:
          kind: ClusterIssuer
          name: letsencrypt
        secretName: inference-tls
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
  readiness:
    celQuery: |
      has(object.status) && has(object.status.conditions) &&
      object.status.conditions.exists(c, c.type == "Ready" && c.status == "True")
    policy: DeriveFromCelQuery
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster.uid
    servingstack.fn.crossplane.io/wake: synced=none snapshot=false
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-cluster-uid-37879d3e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: kube-system
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway
    crossplane.io/external-name: envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/lock: wide-c381e4eb4d36afc96b21cc47a8455e78
  name: eks-east-envoy-gateway-9c576b10
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    chart:
      name: gateway-helm
      repository: oci://docker.io/envoyproxy
      version: v1.10.0
    namespace: envoy-gateway-system
    wait: true
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-helm-1d2318e8
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-envoy-gateway-claim-389f4273
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.10.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/eks-east on eks-east
        name: helm-release.envoy-gateway-system.envoy-gateway
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/lock: wide-5b752f55c9d2f64ea6b71ee7c3de8c09
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-gateway-4f72d9b0
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/eks-east on eks-east
        name: inference-gateway
        namespace: serving-system
      spec:
        gatewayClassName: envoy
        listeners:
        - allowedRoutes:
            namespaces:
              from: All
          hostname: east.inference.example.com
          name: https
          port: 443
          protocol: HTTPS
          tls:
            certificateRefs:
            - name: inference-tls
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
  readiness:
    celQuery: |-
      has(object.status) && has(object.status.addresses)
      && object.status.addresses.exists(a, has(a.value) && (!has(a.type) || a.type in ["IPAddress","Hostname"]) && !a.value.matches("^(?:[0.:]+)$") && !(a.value.contains("::") && a.value.matches("^(?::*([^:]+:+){6}([^:]+:+[^:]|[^:]*[.]).*)$")) && (
        a.value.matches("^(?:([0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.])*[0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.]?)$") && size(a.value) <= 253 && !a.value.matches("^(?:(.*[.])?[0-9]+[.]?)$")
        || a.value.matches("^(?:(([0-9A-Fa-f]{1,4}:){6}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}:)*)?((25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9])[.]){3}(25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9]))$")
        || a.value.matches("^(?:([0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?)$")))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Programmed" && c.status == "False" && has(c.reason) && c.reason == "AddressNotUsable"))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Accepted" && c.status == "False" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))
      && (has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Programmed" && c.status == "True" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))
      && !(has(object.status.listeners) && object.status.listeners.exists(l, has(l.conditions) && l.conditions.exists(c, c.type == "Conflicted" && c.status == "True" || c.type == "ResolvedRefs" && c.status == "False" || c.type == "Accepted" && c.status == "False" || c.type == "Programmed" && c.status == "False")))
    policy: DeriveFromCelQuery
  watch: true
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-class
    servingstack.fn.crossplane.io/component: gateway-class
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/lock: wide-b6b4191dcab346f55f94ae0ef0a859c3
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-gateway-class-4a90d5f9
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: GatewayClass
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/eks-east on eks-east
        name: envoy
      spec:
        controllerName: gateway.envoyproxy.io/gatewayclass-controller
        parametersRef:
          group: gateway.envoyproxy.io
          kind: EnvoyProxy
          name: inference-gateway
          namespace: serving-system
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-namespace
    servingstack.fn.crossplane.io/component: gateway-namespace
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-gateway-namespace-f0f7d4fe
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: serving-system
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-3cdca90c5dbf
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: inference-gateway
        namespace: serving-system
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/lock: wide-e103a188735a3c6d404caf713c7561b0
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-gateway-proxy-95973899
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyProxy
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/eks-east on eks-east
        name: inference-gateway
        namespace: serving-system
      spec:
        provider:
          kubernetes:
            envoyDeployment:
              replicas: 2
            envoyService:
              annotations:
                service.beta.kubernetes.io/aws-load-balancer-nlb-target-type: ip
                service.beta.kubernetes.io/aws-load-balancer-scheme: internal
              externalTrafficPolicy: Cluster
              loadBalancerClass: service.k8s.aws/nlb
              loadBalancerSourceRanges:
              - 10.0.0.0/8
              - 172.16.0.0/12
              - 192.168.0.0/16
              - 100.64.0.0/10
              type: LoadBalancer
          type: Kubernetes
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: issuer
    servingstack.fn.crossplane.io/component: issuer
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/lock: wide-1b272b1d373e38f80cea4b8fe6b68988
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-issuer-bc312e23
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  forProvider:
    manifest:
      apiVersion: cert-manager.io/v1
      kind: ClusterIssuer
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/eks-east on eks-east
        name: letsencrypt
      spec:
        acme:
          privateKeySecretRef:
            name: letsencrypt-account
          server: https://acme-v02.api.letsencrypt.org/directory
          solvers:
          - dns01:
              route53:
                region: us-east-1
  providerConfigRef:
    kind: ProviderConfig
    name: eks-east-provider-config-kubernetes-092e7e5c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-provider-config-helm-1d2318e8
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: workload
      namespace: default
    source: Secret
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-kubernetes
    servingstack.fn.crossplane.io/component: provider-config-kubernetes
  labels:
    crossplane.io/composite: eks-east
    servingstack.fn.crossplane.io/owner: 6c43e297301e2b3143d739c47a5f2bf4
  name: eks-east-provider-config-kubernetes-092e7e5c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: workload
      namespace: default
    source: Secret
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-cert-manager-by-issuer
    servingstack.fn.crossplane.io/component: issuer
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-cert-manager-by-issuer-78e68c6b
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-issuer-bc312e23
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: eks-east-cert-manager-46c649ae
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-cert-manager-claim-by-cert-manager
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-cert-manager-claim-by-cert-manager-7917ecd1
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: eks-east-cert-manager-46c649ae
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-cert-manager-claim-7da86e18
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-certificate-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-certificate-by-gateway-3e1af4ee
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-gateway-4f72d9b0
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-certificate-782aed4f
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-by-gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-envoy-gateway-by-gateway-proxy-32799b4c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-gateway-proxy-95973899
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: eks-east-envoy-gateway-9c576b10
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-claim-by-envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-envoy-gateway-claim-by-envoy-gateway-8c9213b9
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: eks-east-envoy-gateway-9c576b10
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-envoy-gateway-claim-389f4273
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-class-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-gateway-class-by-gateway-d08d954b
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-gateway-4f72d9b0
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-gateway-class-4a90d5f9
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-proxy-by-gateway-class
    servingstack.fn.crossplane.io/component: gateway-class
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-gateway-proxy-by-gateway-class-a6a3cf9c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-gateway-class-4a90d5f9
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-gateway-proxy-95973899
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-issuer-by-certificate
    servingstack.fn.crossplane.io/component: certificate
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-issuer-by-certificate-f2204470
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-certificate-782aed4f
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-issuer-bc312e23
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-cert-manager-claim
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-provider-config-helm-by-cert-manager-cl-591c3420
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-cert-manager-claim-7da86e18
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: eks-east-provider-config-helm-1d2318e8
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-provider-config-helm-by-envoy-gateway-c-4ae59252
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: eks-east-envoy-gateway-claim-389f4273
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: eks-east-provider-config-helm-1d2318e8
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: eks-east
  name: eks-east-usage-provider-config-kubernetes-by-provider-f1ea98e9
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: eks-east
    uid: 845f96c4-4a00-5950-a43e-91a38168659e
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: eks-east-provider-config-helm-1d2318e8
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: eks-east-provider-config-kubernetes-092e7e5c
  replayDeletion: true
