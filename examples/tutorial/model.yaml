# For the control plane. See docs/tutorial.md.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingPool
metadata:
  name: vllm
  namespace: default
spec:
  # The model servers' pods, on each workload cluster.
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
  namespace: default
spec:
  modelName: Qwen/Qwen2.5-0.5B-Instruct
  poolRef:
    name: vllm
  # Ready only while a request would be answered.
  readiness:
    require: Serving
  # If it does not serve for this long, it is also placed on another cluster that does.
  failoverAfterSeconds: 120
