---
apiVersion: modelplane.ai/v1alpha1
kind: InferenceCluster
metadata:
  name: east
spec:
  crossplane:
    resourceRefs:
    - apiVersion: infrastructure.modelplane.ai/v1alpha1
      kind: ServingStack
      name: east-serving-stack
      namespace: modelplane-system
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'The Gateway has no usable address. The controller says "AddressNotAssigned:
      No addresses have been assigned to the Gateway". Check the events of its Service,
      and the load balancer.'
    reason: AddressNotAssigned
    status: "False"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: infrastructure.modelplane.ai/v1alpha1
kind: ServingStack
metadata:
  annotations:
    crossplane.io/composition-resource-name: serving-stack
  labels:
    crossplane.io/composite: east
  name: east-serving-stack
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: east
    uid: ed0f0e11-32a4-5ee3-ad96-08c557da5fee
spec:
  secrets:
  - key: kubeconfig
    name: workload
    type: Kubeconfig
