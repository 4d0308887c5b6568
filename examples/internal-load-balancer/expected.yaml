---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingStack
metadata:
  name: gpu-east
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      name: gpu-east-provider-config-helm-4834b11e
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-envoy-gateway-71add25f
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-cluster-uid-adbbab67
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-ddb991e5ce45
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-envoy-gateway-claim-9e94c16c
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gateway-713f013f
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gateway-class-d8619736
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gateway-namespace-64dde240
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gateway-proxy-3f37ff4d
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ProviderConfig
      name: gpu-east-provider-config-kubernetes-bff24e3c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-envoy-gateway-by-gateway-proxy-ff612e7a
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-envoy-gateway-claim-by-envoy-gateway-a3203644
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-gateway-class-by-gateway-9df914fa
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-gateway-proxy-by-gateway-class-8602c952
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-helm-by-envoy-gateway-c-90a6393f
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-kubernetes-by-provider-8e9058a6
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Gateway has an address and passes its gate.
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
    address: 10.20.0.10
    addresses:
    - type: IPAddress
      value: 10.20.0.10
    exposure: Custom
    name: inference-gateway
    namespace: serving-system
    url: http://10.20.0.10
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
    crossplane.io/composite: gpu-east
  name: gpu-east-cluster-uid-adbbab67
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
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
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway
    crossplane.io/external-name: envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-c381e4eb4d36afc96b21cc47a8455e78
  name: gpu-east-envoy-gateway-71add25f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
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
    name: gpu-east-provider-config-helm-4834b11e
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
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-envoy-gateway-claim-9e94c16c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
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
            default/gpu-east on gpu-east
        name: helm-release.envoy-gateway-system.envoy-gateway
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-5b752f55c9d2f64ea6b71ee7c3de8c09
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-gateway-713f013f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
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
    name: gpu-east-provider-config-kubernetes-bff24e3c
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
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-b6b4191dcab346f55f94ae0ef0a859c3
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-gateway-class-d8619736
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: GatewayClass
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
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
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-namespace
    servingstack.fn.crossplane.io/component: gateway-namespace
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-gateway-namespace-64dde240
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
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
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-ddb991e5ce45
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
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
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-e103a188735a3c6d404caf713c7561b0
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-gateway-proxy-3f37ff4d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyProxy
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: inference-gateway
        namespace: serving-system
      spec:
        provider:
          kubernetes:
            envoyDeployment:
              replicas: 2
            envoyService:
              annotations:
                networking.gke.io/load-balancer-type: Internal
              externalTrafficPolicy: Cluster
              loadBalancerIP: 10.20.0.10
              loadBalancerSourceRanges:
              - 10.0.0.0/8
              type: LoadBalancer
          type: Kubernetes
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-provider-config-helm-4834b11e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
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
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-provider-config-kubernetes-bff24e3c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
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
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-envoy-gateway-by-gateway-proxy-ff612e7a
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-proxy-3f37ff4d
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-envoy-gateway-71add25f
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-claim-by-envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-envoy-gateway-claim-by-envoy-gateway-a3203644
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-envoy-gateway-71add25f
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-claim-9e94c16c
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-class-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-gateway-class-by-gateway-9df914fa
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-713f013f
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-class-d8619736
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-proxy-by-gateway-class
    servingstack.fn.crossplane.io/component: gateway-class
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-gateway-proxy-by-gateway-class-8602c952
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-class-d8619736
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-proxy-3f37ff4d
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-helm-by-envoy-gateway-c-90a6393f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-claim-9e94c16c
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-helm-4834b11e
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-kubernetes-by-provider-8e9058a6
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-helm-4834b11e
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-kubernetes-bff24e3c
  replayDeletion: true
