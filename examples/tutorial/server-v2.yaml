# For the workload cluster: the model of server.yaml, quantized. See docs/guides/roll-a-model.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: vllm-v2
spec:
  replicas: 1
  selector:
    matchLabels:
      app: vllm-v2
  template:
    metadata:
      labels:
        app: vllm-v2
    spec:
      enableServiceLinks: false
      containers:
        - name: server
          image: vllm/vllm-openai:v0.33.0
          # Clients go on asking for the old name.
          args: [Qwen/Qwen2.5-0.5B-Instruct-AWQ, --served-model-name, Qwen/Qwen2.5-0.5B-Instruct]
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
