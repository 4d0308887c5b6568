---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingPool
metadata:
  name: llama
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: llama-headless-service-gpu-east-e8153f9c
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: llama-namespace-gpu-east-9308c2ab
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: llama-picker-observer-gpu-east-891ebf53
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: llama-pool-gpu-east-9f88e860
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: llama-servers-observer-gpu-east-5740f54a
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: llama-usage-config-by-headless-service-gpu-east-4eb1d60e
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: llama-usage-config-by-pool-gpu-east-d947185f
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: llama-usage-stack-by-pool-gpu-east-649742de
status:
  clusters:
  - name: gpu-east
    ready: true
    since: "2024-01-01T00:00:00.000Z"
    state: Serving
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The pool is ready on 1 of 1 clusters.
    reason: Available
    status: "True"
    type: PoolsReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: Serving on 1 of 1 clusters.
    reason: Serving
    status: "True"
    type: Serving
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  models:
  - name: llama-3-8b
    route: chat
  parents:
  - cluster: gpu-east
    name: inference-gateway
    namespace: serving-system
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: headless-service-gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
    servingstack.fn.crossplane.io/pool-entry: '{"ready":true,"state":"Serving","hasMessage":false,"pollSeconds":30}'
  labels:
    crossplane.io/composite: llama
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: ae6a3340a8ef2db1ce96753a2af67995
  name: llama-headless-service-gpu-east-e8153f9c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingPool
    name: llama
    uid: 94650a41-d404-5888-9758-064cedb8eca3
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Service
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingPool.inference.fn.crossplane.io
            default/llama on gpu-east
        name: pool-llama-d67ec93c
        namespace: default
      spec:
        clusterIP: None
        ports:
        - name: port-8000
          port: 8000
          protocol: TCP
          targetPort: 8000
        selector:
          app: vllm-llama
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: namespace-gpu-east
    crossplane.io/poll-interval: 60s
  labels:
    crossplane.io/composite: llama
  name: llama-namespace-gpu-east-9308c2ab
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingPool
    name: llama
    uid: 94650a41-d404-5888-9758-064cedb8eca3
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          servingstack.fn.crossplane.io/tenant: "true"
        name: default
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: picker-observer-gpu-east
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: servers=someReady
  labels:
    crossplane.io/composite: llama
  name: llama-picker-observer-gpu-east-891ebf53
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingPool
    name: llama
    uid: 94650a41-d404-5888-9758-064cedb8eca3
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Endpoints
      metadata:
        name: llama-picker
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
  watch: true
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: pool-gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
    servingstack.fn.crossplane.io/wake: picker=someReady
  labels:
    crossplane.io/composite: llama
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: ae6a3340a8ef2db1ce96753a2af67995
  name: llama-pool-gpu-east-9f88e860
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingPool
    name: llama
    uid: 94650a41-d404-5888-9758-064cedb8eca3
spec:
  forProvider:
    manifest:
      apiVersion: inference.networking.k8s.io/v1
      kind: InferencePool
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingPool.inference.fn.crossplane.io
            default/llama on gpu-east
        name: llama
        namespace: default
      spec:
        endpointPickerRef:
          name: llama-picker
          port:
            number: 9002
        selector:
          matchLabels:
            app: vllm-llama
        targetPorts:
        - number: 8000
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: servers-observer-gpu-east
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: generation=0 uid=none
  labels:
    crossplane.io/composite: llama
  name: llama-servers-observer-gpu-east-5740f54a
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingPool
    name: llama
    uid: 94650a41-d404-5888-9758-064cedb8eca3
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Endpoints
      metadata:
        name: pool-llama-d67ec93c
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
  watch: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-config-by-headless-service-gpu-east
  labels:
    crossplane.io/composite: llama
  name: llama-usage-config-by-headless-service-gpu-east-4eb1d60e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingPool
    name: llama
    uid: 94650a41-d404-5888-9758-064cedb8eca3
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: llama-headless-service-gpu-east-e8153f9c
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ClusterProviderConfig
    resourceRef:
      name: gpu-east
      namespace: ""
  replayDeletion: false
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-config-by-pool-gpu-east
  labels:
    crossplane.io/composite: llama
  name: llama-usage-config-by-pool-gpu-east-d947185f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingPool
    name: llama
    uid: 94650a41-d404-5888-9758-064cedb8eca3
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: llama-pool-gpu-east-9f88e860
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ClusterProviderConfig
    resourceRef:
      name: gpu-east
      namespace: ""
  replayDeletion: false
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-stack-by-pool-gpu-east
  labels:
    crossplane.io/composite: llama
  name: llama-usage-stack-by-pool-gpu-east-649742de
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingPool
    name: llama
    uid: 94650a41-d404-5888-9758-064cedb8eca3
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: llama-pool-gpu-east-9f88e860
  of:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ServingStack
    resourceRef:
      name: gpu-east
      namespace: default
  replayDeletion: false
