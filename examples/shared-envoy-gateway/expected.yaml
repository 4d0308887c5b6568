---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingStack
metadata:
  name: rack-7
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: rack-7-34d71edb5b6b
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: rack-7-cluster-uid-5e365f94
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: rack-7-gateway-6e1b6c3d
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: rack-7-gateway-namespace-98bd267d
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: rack-7-gateway-proxy-b51d5385
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ProviderConfig
      name: rack-7-provider-config-kubernetes-8157cde3
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: rack-7-usage-gateway-proxy-by-gateway-7c94ebee
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: rack-7-usage-provider-config-kubernetes-by-gateway-pro-f36095a3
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
    address: rack-7.inference.example.com
    addresses:
    - type: IPAddress
      value: 192.168.40.10
    exposure: Private
    name: inference-gateway
    namespace: serving-system
    url: http://rack-7.inference.example.com
  tenants:
    reservedNamespaces: []
    trafficLimits: false
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster.uid
    servingstack.fn.crossplane.io/wake: synced=none snapshot=false
  labels:
    crossplane.io/composite: rack-7
  name: rack-7-cluster-uid-5e365f94
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: rack-7
    uid: 16b21bed-7847-5f75-8509-29cb468fcd20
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
    name: rack-7-provider-config-kubernetes-8157cde3
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: rack-7
    servingstack.fn.crossplane.io/lock: wide-5b752f55c9d2f64ea6b71ee7c3de8c09
    servingstack.fn.crossplane.io/owner: cd3f242bccb118ef52c241e81dc133bd
  name: rack-7-gateway-6e1b6c3d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: rack-7
    uid: 16b21bed-7847-5f75-8509-29cb468fcd20
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/rack-7 on rack-7
        name: inference-gateway
        namespace: serving-system
      spec:
        gatewayClassName: platform-envoy
        infrastructure:
          parametersRef:
            group: gateway.envoyproxy.io
            kind: EnvoyProxy
            name: inference-gateway
        listeners:
        - allowedRoutes:
            namespaces:
              from: All
          name: http
          port: 80
          protocol: HTTP
  providerConfigRef:
    kind: ProviderConfig
    name: rack-7-provider-config-kubernetes-8157cde3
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
    crossplane.io/composition-resource-name: gateway-namespace
    servingstack.fn.crossplane.io/component: gateway-namespace
  labels:
    crossplane.io/composite: rack-7
  name: rack-7-gateway-namespace-98bd267d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: rack-7
    uid: 16b21bed-7847-5f75-8509-29cb468fcd20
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
    name: rack-7-provider-config-kubernetes-8157cde3
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: rack-7
  name: rack-7-34d71edb5b6b
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: rack-7
    uid: 16b21bed-7847-5f75-8509-29cb468fcd20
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
    name: rack-7-provider-config-kubernetes-8157cde3
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: rack-7
    servingstack.fn.crossplane.io/lock: wide-e103a188735a3c6d404caf713c7561b0
    servingstack.fn.crossplane.io/owner: cd3f242bccb118ef52c241e81dc133bd
  name: rack-7-gateway-proxy-b51d5385
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: rack-7
    uid: 16b21bed-7847-5f75-8509-29cb468fcd20
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyProxy
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/rack-7 on rack-7
        name: inference-gateway
        namespace: serving-system
      spec:
        provider:
          kubernetes:
            envoyDeployment:
              replicas: 2
            envoyService:
              annotations:
                metallb.io/address-pool: inference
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
    name: rack-7-provider-config-kubernetes-8157cde3
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-kubernetes
    servingstack.fn.crossplane.io/component: provider-config-kubernetes
  labels:
    crossplane.io/composite: rack-7
    servingstack.fn.crossplane.io/owner: cd3f242bccb118ef52c241e81dc133bd
  name: rack-7-provider-config-kubernetes-8157cde3
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: rack-7
    uid: 16b21bed-7847-5f75-8509-29cb468fcd20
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
    crossplane.io/composition-resource-name: usage-gateway-proxy-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: rack-7
  name: rack-7-usage-gateway-proxy-by-gateway-7c94ebee
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: rack-7
    uid: 16b21bed-7847-5f75-8509-29cb468fcd20
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: rack-7-gateway-6e1b6c3d
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: rack-7-gateway-proxy-b51d5385
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: rack-7
  name: rack-7-usage-provider-config-kubernetes-by-gateway-pro-f36095a3
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: rack-7
    uid: 16b21bed-7847-5f75-8509-29cb468fcd20
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: rack-7-gateway-proxy-b51d5385
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: rack-7-provider-config-kubernetes-8157cde3
  replayDeletion: true
