---
apiVersion: platform.example.org/v1
kind: Edge
metadata:
  name: east
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-internal
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-internal-observer
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-public
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-public-observer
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
    type: PublicGatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'The Gateway has no usable address. The controller says "AddressNotAssigned:
      No addresses have been assigned to the Gateway". Check its events, and its controller''s
      logs.'
    reason: AddressNotAssigned
    status: "False"
    type: InternalGatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
  public:
    address: 203.0.113.10
    url: http://203.0.113.10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: internal
  labels:
    crossplane.io/composite: east
  name: east-internal
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Edge
    name: east
    uid: c085ebf6-fe50-5e42-81ad-986cb1da07b5
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: internal
        namespace: edge
      spec:
        gatewayClassName: internal
        listeners:
        - name: http
          port: 80
          protocol: HTTP
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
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
    crossplane.io/composition-resource-name: internal-observer
    crossplane.io/poll-interval: 1s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: east
  name: east-internal-observer
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Edge
    name: east
    uid: c085ebf6-fe50-5e42-81ad-986cb1da07b5
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: internal
        namespace: edge
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: public
  labels:
    crossplane.io/composite: east
  name: east-public
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Edge
    name: east
    uid: c085ebf6-fe50-5e42-81ad-986cb1da07b5
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: public
        namespace: edge
      spec:
        gatewayClassName: public
        listeners:
        - name: http
          port: 80
          protocol: HTTP
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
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
    crossplane.io/composition-resource-name: public-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: east
  name: east-public-observer
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Edge
    name: east
    uid: c085ebf6-fe50-5e42-81ad-986cb1da07b5
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: public
        namespace: edge
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
