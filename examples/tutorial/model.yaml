# For the control plane. See docs/tutorial.md.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingPool
metadata:
  name: vllm
spec:
  # The model servers' pods, in the namespace of the same name on each workload cluster.
  selector:
    matchLabels:
      app: vllm
  targetPorts:
    - number: 8000
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelRoute
metadata:
  name: qwen
spec:
  modelName: Qwen/Qwen2.5-0.5B-Instruct
  poolRef:
    name: vllm
  # Each cluster checks keys too, so no one can go around the front door.
  access: Key
  # Ready only while a model server is.
  readiness:
    require: Serving
  # How long requests have to finish when a cluster is drained. Keep it above your longest request.
  drainSeconds: 15
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelService
metadata:
  name: chat
# By default, it serves every route of its namespace on every front door, to clients that have a key.
spec: {}
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ApiKey
metadata:
  name: web-app
spec:
  # Puts the service's URL into the key's Secret.
  serviceRef:
    name: chat
