---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: aws
spec:
  crossplane:
    resourceRefs:
    - apiVersion: inference.fn.crossplane.io/v1alpha1
      kind: ServingStack
      name: aws-serving-stack-caf4accb
      namespace: default
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ClusterProviderConfig
      name: aws-cluster-provider-config-kubernetes-816ca176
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
    name: aws-cluster-provider-config-kubernetes-816ca176
  stackRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ServingStack
    name: aws-serving-stack-caf4accb
    namespace: default
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster-provider-config-kubernetes
  labels:
    crossplane.io/composite: aws
  name: aws-cluster-provider-config-kubernetes-816ca176
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: aws
    uid: cf3006d6-2212-5de8-9f61-ae8f3b5830a6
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
    crossplane.io/composite: aws
  name: aws-serving-stack-caf4accb
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: aws
    uid: cf3006d6-2212-5de8-9f61-ae8f3b5830a6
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
