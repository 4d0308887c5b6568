---
apiVersion: infrastructure.modelplane.ai/v1alpha1
kind: ServingStack
metadata:
  name: east
  namespace: modelplane-system
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gateway
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gateway-class
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gateway-observer-b9ff1132
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-gateway-class-by-gateway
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
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  gateway:
    address: 203.0.113.10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway
  labels:
    crossplane.io/composite: east
  name: east-gateway
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: inference-gateway
        namespace: modelplane-system
      spec:
        gatewayClassName: envoy
        listeners:
        - name: http
          port: 80
          protocol: HTTP
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
  readiness:
    celQuery: |-
      has(object.status) && has(object.status.addresses)
      && object.status.addresses.exists(a, has(a.value) && (!has(a.type) || a.type in ["IPAddress","Hostname"]) && !a.value.matches("^(?:[0.:]+)$") && !(a.value.contains("::") && a.value.matches("^(?::*([^:]+:+){6}([^:]+:+[^:]|[^:]*[.]).*)$")) && (
        a.value.matches("^(?:([0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.])*[0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.]?)$") && size(a.value) <= 253 && !a.value.matches("^(?:(.*[.])?[0-9]+[.]?)$")
        || a.value.matches("^(?:(([0-9A-Fa-f]{1,4}:){6}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}:)*)?((25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9])[.]){3}(25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9]))$")
        || a.value.matches("^(?:([0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?)$")))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Programmed" && c.status == "False" && has(c.reason) && c.reason == "AddressNotUsable"))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Accepted" && c.status == "False" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))
      && (
      has(object.status.addresses)
      )
    policy: DeriveFromCelQuery
  watch: true
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-class
  labels:
    crossplane.io/composite: east
  name: east-gateway-class
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: GatewayClass
      metadata:
        name: envoy
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: east
  name: east-gateway-observer-b9ff1132
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: inference-gateway
        namespace: modelplane-system
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-class-by-gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-gateway-class-by-gateway
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        modelplane.ai/resource: gateway
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway-class
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        modelplane.ai/resource: gateway-class
  replayDeletion: true
