# For the workload cluster: a small model that needs one NVIDIA GPU and no token. See docs/tutorial.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: vllm
spec:
  replicas: 1
  selector:
    matchLabels:
      app: vllm
  template:
    metadata:
      labels:
        app: vllm
    spec:
      # Otherwise a Service named vllm would set VLLM_PORT, which vLLM reads as a setting of its own.
      enableServiceLinks: false
      containers:
        - name: server
          image: vllm/vllm-openai:v0.33.0
          args: [Qwen/Qwen2.5-0.5B-Instruct]
          ports:
            - containerPort: 8000
          # The pool's state follows this probe, which passes once the model is loaded.
          readinessProbe:
            httpGet:
              path: /health
              port: 8000
          resources:
            limits:
              nvidia.com/gpu: 1
