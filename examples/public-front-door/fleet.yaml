# The clusters that serve the model. They are Private, which is the default.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: gpu-east
  labels: { gpu: h100 }
spec:
  namespace: default
  secrets:
    - { type: Kubeconfig, name: gpu-east, key: kubeconfig }
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: gpu-west
  labels: { gpu: h100 }
spec:
  namespace: default
  secrets:
    - { type: Kubeconfig, name: gpu-west, key: kubeconfig }
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingPool
metadata: { name: llama, namespace: team-a }
spec:
  clusterSelector:
    matchLabels: { gpu: h100 }
  selector:
    matchLabels: { app: llama }
  targetPorts: [{ number: 8000 }]
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelRoute
metadata: { name: llama, namespace: team-a }
spec:
  modelName: meta-llama/Llama-3.1-8B-Instruct
  poolRef: { name: llama }
  replicas: 2
  access: Key
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelService
metadata: { name: models, namespace: team-a }
spec: {}
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ApiKey
metadata: { name: web-app, namespace: team-a }
spec:
  serviceRef: { name: models }
