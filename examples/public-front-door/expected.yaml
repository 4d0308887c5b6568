---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: edge
spec:
  crossplane:
    resourceRefs:
    - apiVersion: inference.fn.crossplane.io/v1alpha1
      kind: ServingStack
      name: edge-serving-stack-724f4fb1
      namespace: default
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ClusterProviderConfig
      name: edge-cluster-provider-config-kubernetes-9db02d4b
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForDependencies
    status: "False"
    type: Schedulable
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForDependencies
    status: "False"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForComponents
    status: "False"
    type: ComponentsReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForDependencies
    status: "False"
    type: BackendReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForController
    status: "False"
    type: ProxyReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
  providerConfigRef:
    name: edge-cluster-provider-config-kubernetes-9db02d4b
  stackRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ServingStack
    name: edge-serving-stack-724f4fb1
    namespace: default
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster-provider-config-kubernetes
  labels:
    crossplane.io/composite: edge
  name: edge-cluster-provider-config-kubernetes-9db02d4b
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: edge
    uid: 5aebca8d-b8a3-59cd-9d32-2b1d3a2dde83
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
  labels:
    crossplane.io/composite: edge
  name: edge-serving-stack-724f4fb1
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: edge
    uid: 5aebca8d-b8a3-59cd-9d32-2b1d3a2dde83
spec:
  crossplane:
    compositionRef:
      name: serving-stack-gateway
  gateway:
    exposure: Public
    frontDoor: true
    listeners:
    - hostname: models.example.com
      name: https
      port: 443
      protocol: HTTPS
      tls:
        certificateRefs:
        - name: models-tls
  secrets:
  - key: kubeconfig
    name: workload
    type: Kubeconfig
