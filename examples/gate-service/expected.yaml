---
apiVersion: platform.example.org/v1
kind: ModelService
metadata:
  name: east
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-service
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-service-observer-a8da4184
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Service has an address and passes its gate.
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
    url: http://203.0.113.10:8000
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: service
  labels:
    crossplane.io/composite: east
  name: east-service
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: east
    uid: 471278b8-afd3-53c7-93c8-f4e37702582d
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Service
      metadata:
        name: models
        namespace: ml
      spec:
        ports:
        - name: http
          port: 8000
        selector:
          app: vllm
        type: LoadBalancer
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
  readiness:
    celQuery: |-
      has(object.status) && has(object.status.loadBalancer) && has(object.status.loadBalancer.ingress)
      && object.status.loadBalancer.ingress.exists(a, [has(a.ip) ? a.ip : "", has(a.hostname) ? a.hostname : ""].exists(v, !v.matches("^(?:[0.:]+)$") && !(v.contains("::") && v.matches("^(?::*([^:]+:+){6}([^:]+:+[^:]|[^:]*[.]).*)$")) && (
        v.matches("^(?:([0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.])*[0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.]?)$") && size(v) <= 253 && !v.matches("^(?:(.*[.])?[0-9]+[.]?)$")
        || v.matches("^(?:(([0-9A-Fa-f]{1,4}:){6}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}:)*)?((25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9])[.]){3}(25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9]))$")
        || v.matches("^(?:([0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?)$"))))
    policy: DeriveFromCelQuery
  watch: true
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: service-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: east
  name: east-service-observer-a8da4184
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: east
    uid: 471278b8-afd3-53c7-93c8-f4e37702582d
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Service
      metadata:
        name: models
        namespace: ml
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
