---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ClusterSet
metadata:
  name: llama-cluster-set
  namespace: default
spec:
  crossplane:
    resourceRefs: []
status:
  clusters:
  - adoptOrphans: false
    allowed: true
    configName: gpu-east
    deletionPolicy: Delete
    gateway:
      name: inference-gateway
      namespace: serving-system
    gatewayReady: true
    hasAddress: true
    hasNoProxy: false
    hasTrafficLimits: false
    hasUrl: true
    installed: true
    listsNamespace: false
    name: gpu-east
    reason: Available
    stack:
      apiVersion: inference.fn.crossplane.io/v1alpha1
      kind: ServingStack
      name: gpu-east
      namespace: default
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: It lists every matching cluster, 1 in all.
    reason: Available
    status: "True"
    type: ClustersListed
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  listedFor: 42552ddc7e
