---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: gpu-east
spec:
  crossplane:
    resourceRefs:
    - apiVersion: inference.fn.crossplane.io/v1alpha1
      kind: ServingStack
      name: gpu-east-serving-stack
      namespace: default
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ClusterProviderConfig
      name: gpu-east-cluster-provider-config-kubernetes-523e68dd
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The cluster takes new models.
    reason: Available
    status: "True"
    type: Schedulable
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
    message: The ServingStack is Ready.
    reason: Available
    status: "True"
    type: BackendReady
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
    name: inference-gateway
    namespace: serving-system
    url: http://203.0.113.10
  providerConfigRef:
    name: gpu-east-cluster-provider-config-kubernetes-523e68dd
  stackRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ServingStack
    name: gpu-east-serving-stack
    namespace: default
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster-provider-config-kubernetes
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-cluster-provider-config-kubernetes-523e68dd
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: gpu-east
    uid: f337b563-a2a4-502a-8b09-59784f74987a
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: workload
      namespace: default
    source: Secret
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingStack
metadata:
  annotations:
    crossplane.io/composition-resource-name: serving-stack
    servingstack.fn.crossplane.io/in-use: "true"
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-serving-stack
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: gpu-east
    uid: f337b563-a2a4-502a-8b09-59784f74987a
spec:
  crossplane:
    compositionRef:
      name: serving-stack-gateway
  secrets:
  - key: kubeconfig
    name: workload
    type: Kubeconfig
