---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingStack
metadata:
  name: airgap
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      name: airgap-provider-config-helm-a251046f
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: airgap-envoy-gateway-ce9d5207
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: airgap-8039a76c47dc
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: airgap-cluster-uid-c091207e
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: airgap-envoy-gateway-claim-1349bc7d
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: airgap-gateway-048f2b6a
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: airgap-gateway-class-812ae59a
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: airgap-gateway-namespace-90f71436
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: airgap-gateway-proxy-224393cc
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ProviderConfig
      name: airgap-provider-config-kubernetes-40a42ba9
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: airgap-usage-envoy-gateway-by-gateway-proxy-59a58736
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: airgap-usage-envoy-gateway-claim-by-envoy-gateway-0bd4b275
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: airgap-usage-gateway-class-by-gateway-2dc13dfb
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: airgap-usage-gateway-proxy-by-gateway-class-82443e2d
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: airgap-usage-provider-config-helm-by-envoy-gateway-cla-f21de776
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: airgap-usage-provider-config-kubernetes-by-provider-co-2b4cfb07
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
    message: All required components are ready.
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
    address: 203.0.113.10
    addresses:
    - type: IPAddress
      value: 203.0.113.10
    exposure: Private
    name: inference-gateway
    namespace: serving-system
    url: http://203.0.113.10
  tenants:
    reservedNamespaces:
    - envoy-gateway-system
    trafficLimits: false
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster.uid
    servingstack.fn.crossplane.io/wake: synced=none snapshot=false
  labels:
    crossplane.io/composite: airgap
  name: airgap-cluster-uid-c091207e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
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
    name: airgap-provider-config-kubernetes-40a42ba9
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway
    crossplane.io/external-name: envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: airgap
    servingstack.fn.crossplane.io/lock: wide-c381e4eb4d36afc96b21cc47a8455e78
  name: airgap-envoy-gateway-ce9d5207
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  forProvider:
    chart:
      name: gateway-helm
      pullSecretRef:
        name: chart-mirror
      repository: oci://mirror.example.com/charts
      version: v1.10.0
    namespace: envoy-gateway-system
    values:
      global:
        images:
          envoyGateway:
            image: mirror.example.com/envoyproxy/gateway:v1.10.0
            pullSecrets:
            - name: image-mirror
    wait: true
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: airgap-provider-config-helm-a251046f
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
    crossplane.io/composite: airgap
    servingstack.fn.crossplane.io/owner: 12f6b7dd4b0e70820dc12ea9c974e15d
  name: airgap-envoy-gateway-claim-1349bc7d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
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
            default/airgap on airgap
        name: helm-release.envoy-gateway-system.envoy-gateway
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: airgap-provider-config-kubernetes-40a42ba9
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: airgap
    servingstack.fn.crossplane.io/lock: wide-5b752f55c9d2f64ea6b71ee7c3de8c09
    servingstack.fn.crossplane.io/owner: 12f6b7dd4b0e70820dc12ea9c974e15d
  name: airgap-gateway-048f2b6a
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/airgap on airgap
        name: inference-gateway
        namespace: serving-system
      spec:
        gatewayClassName: envoy
        listeners:
        - allowedRoutes:
            namespaces:
              from: All
          name: http
          port: 80
          protocol: HTTP
  providerConfigRef:
    kind: ProviderConfig
    name: airgap-provider-config-kubernetes-40a42ba9
  readiness:
    celQuery: |-
      has(object.status) && has(object.status.addresses)
      && object.status.addresses.exists(a, has(a.value) && (!has(a.type) || a.type in ["IPAddress","Hostname"]) && !a.value.matches("^(?:[0.:]+)$") && !(a.value.contains("::") && a.value.matches("^(?::*([^:]+:+){6}([^:]+:+[^:]|[^:]*[.]).*)$")) && (
        a.value.matches("^(?:([0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.])*[0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.]?)$") && size(a.value) <= 253 && !a.value.matches("^(?:(.*[.])?[0-9]+[.]?)$")
        || a.value.matches("^(?:(([0-9A-Fa-f]{1,4}:){6}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}:)*)?((25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9])[.]){3}(25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9]))$")
        || a.value.matches("^(?:([0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?)$")))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Programmed" && c.status == "False" && has(c.reason) && c.reason == "AddressNotUsable"))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Accepted" && c.status == "False" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))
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
    crossplane.io/composite: airgap
    servingstack.fn.crossplane.io/lock: wide-b6b4191dcab346f55f94ae0ef0a859c3
    servingstack.fn.crossplane.io/owner: 12f6b7dd4b0e70820dc12ea9c974e15d
  name: airgap-gateway-class-812ae59a
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: GatewayClass
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/airgap on airgap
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
    name: airgap-provider-config-kubernetes-40a42ba9
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-namespace
    servingstack.fn.crossplane.io/component: gateway-namespace
  labels:
    crossplane.io/composite: airgap
  name: airgap-gateway-namespace-90f71436
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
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
    name: airgap-provider-config-kubernetes-40a42ba9
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: airgap
  name: airgap-8039a76c47dc
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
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
    name: airgap-provider-config-kubernetes-40a42ba9
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: airgap
    servingstack.fn.crossplane.io/lock: wide-e103a188735a3c6d404caf713c7561b0
    servingstack.fn.crossplane.io/owner: 12f6b7dd4b0e70820dc12ea9c974e15d
  name: airgap-gateway-proxy-224393cc
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyProxy
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/airgap on airgap
        name: inference-gateway
        namespace: serving-system
      spec:
        provider:
          kubernetes:
            envoyDeployment:
              container:
                imageRepository: mirror.example.com/envoyproxy/envoy
              pod:
                imagePullSecrets:
                - name: image-mirror
              replicas: 2
            envoyService:
              externalTrafficPolicy: Cluster
              loadBalancerSourceRanges:
              - 10.0.0.0/8
              - 172.16.0.0/12
              - 192.168.0.0/16
              - 100.64.0.0/10
              type: LoadBalancer
          type: Kubernetes
  providerConfigRef:
    kind: ProviderConfig
    name: airgap-provider-config-kubernetes-40a42ba9
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: airgap
    servingstack.fn.crossplane.io/owner: 12f6b7dd4b0e70820dc12ea9c974e15d
  name: airgap-provider-config-helm-a251046f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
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
    crossplane.io/composite: airgap
    servingstack.fn.crossplane.io/owner: 12f6b7dd4b0e70820dc12ea9c974e15d
  name: airgap-provider-config-kubernetes-40a42ba9
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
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
    crossplane.io/composition-resource-name: usage-envoy-gateway-by-gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: airgap
  name: airgap-usage-envoy-gateway-by-gateway-proxy-59a58736
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: airgap-gateway-proxy-224393cc
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: airgap-envoy-gateway-ce9d5207
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-claim-by-envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: airgap
  name: airgap-usage-envoy-gateway-claim-by-envoy-gateway-0bd4b275
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: airgap-envoy-gateway-ce9d5207
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: airgap-envoy-gateway-claim-1349bc7d
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-class-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: airgap
  name: airgap-usage-gateway-class-by-gateway-2dc13dfb
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: airgap-gateway-048f2b6a
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: airgap-gateway-class-812ae59a
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-proxy-by-gateway-class
    servingstack.fn.crossplane.io/component: gateway-class
  labels:
    crossplane.io/composite: airgap
  name: airgap-usage-gateway-proxy-by-gateway-class-82443e2d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: airgap-gateway-class-812ae59a
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: airgap-gateway-proxy-224393cc
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: airgap
  name: airgap-usage-provider-config-helm-by-envoy-gateway-cla-f21de776
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: airgap-envoy-gateway-claim-1349bc7d
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: airgap-provider-config-helm-a251046f
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: airgap
  name: airgap-usage-provider-config-kubernetes-by-provider-co-2b4cfb07
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: airgap
    uid: 447a465d-ed97-5f60-8810-18cfc0e4bef4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: airgap-provider-config-helm-a251046f
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: airgap-provider-config-kubernetes-40a42ba9
  replayDeletion: true
