---
apiVersion: platform.example.org/v1
kind: GPUCluster
metadata:
  name: west
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      name: west-provider-config-helm-29fb9b4b
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ProviderConfig
      name: west-provider-config-kubernetes-d3d06c5f
    - apiVersion: platform.example.org/v1
      kind: CloudCluster
      name: west-cluster
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: west-usage-cluster-by-provider-config-kubernetes-21a92786
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: west-usage-provider-config-kubernetes-by-provider-conf-dce29318
status:
  access:
    secrets:
    - key: kubeconfig
      name: west-kubeconfig
      type: Kubeconfig
    - key: credentials.json
      name: west-identity
      type: GoogleApplicationCredentials
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Gateway waits for provider-config-kubernetes (not Ready yet), provider-config-helm
      (not Ready yet).
    reason: WaitingForDependencies
    status: "False"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Waiting for: provider-config-kubernetes (not Ready yet), provider-config-helm
      (not Ready yet). Not started: envoy-gateway, gateway-namespace, gateway-proxy,
      gateway-class.'
    reason: WaitingForComponents
    status: "False"
    type: ComponentsReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: Envoy Gateway reports on the proxies once the Gateway has an address.
      See GatewayReady.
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
---
apiVersion: platform.example.org/v1
kind: CloudCluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster
  labels:
    crossplane.io/composite: west
  name: west-cluster
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: GPUCluster
    name: west
    uid: cd9e4c95-0e52-54d5-9d27-a0f194c9762c
spec:
  region: us-west1
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: west
    servingstack.fn.crossplane.io/owner: bd159839d521a70346e9e7b246bfbc96
  name: west-provider-config-helm-29fb9b4b
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: GPUCluster
    name: west
    uid: cd9e4c95-0e52-54d5-9d27-a0f194c9762c
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: west-kubeconfig
      namespace: default
    source: Secret
  identity:
    secretRef:
      key: credentials.json
      name: west-identity
      namespace: default
    source: Secret
    type: GoogleApplicationCredentials
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-kubernetes
    servingstack.fn.crossplane.io/component: provider-config-kubernetes
  labels:
    crossplane.io/composite: west
    servingstack.fn.crossplane.io/owner: bd159839d521a70346e9e7b246bfbc96
  name: west-provider-config-kubernetes-d3d06c5f
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: GPUCluster
    name: west
    uid: cd9e4c95-0e52-54d5-9d27-a0f194c9762c
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: west-kubeconfig
      namespace: default
    source: Secret
  identity:
    secretRef:
      key: credentials.json
      name: west-identity
      namespace: default
    source: Secret
    type: GoogleApplicationCredentials
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-cluster-by-provider-config-kubernetes
    servingstack.fn.crossplane.io/component: provider-config-kubernetes
  labels:
    crossplane.io/composite: west
  name: west-usage-cluster-by-provider-config-kubernetes-21a92786
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: GPUCluster
    name: west
    uid: cd9e4c95-0e52-54d5-9d27-a0f194c9762c
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: west-provider-config-kubernetes-d3d06c5f
  of:
    apiVersion: platform.example.org/v1
    kind: CloudCluster
    resourceRef:
      name: west-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: west
  name: west-usage-provider-config-kubernetes-by-provider-conf-dce29318
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: GPUCluster
    name: west
    uid: cd9e4c95-0e52-54d5-9d27-a0f194c9762c
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: west-provider-config-helm-29fb9b4b
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: west-provider-config-kubernetes-d3d06c5f
  replayDeletion: true
