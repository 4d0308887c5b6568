# For the workload cluster: the Inference Extension's lightweight endpoint picker. See docs/routes.md.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: vllm-picker
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: vllm-picker
  namespace: default
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [get, list, watch]
  - apiGroups: [inference.networking.k8s.io]
    resources: [inferencepools]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: vllm-picker
  namespace: default
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: vllm-picker
subjects:
  - kind: ServiceAccount
    name: vllm-picker
    namespace: default
---
apiVersion: v1
kind: Service
metadata:
  name: vllm-picker
  namespace: default
spec:
  selector:
    app: vllm-picker
  ports:
    - port: 9002
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: vllm-picker
  namespace: default
spec:
  replicas: 1
  selector:
    matchLabels:
      app: vllm-picker
  template:
    metadata:
      labels:
        app: vllm-picker
    spec:
      serviceAccountName: vllm-picker
      containers:
        # It serves TLS by default, which is how AI Gateway calls it.
        - name: picker
          image: registry.k8s.io/gateway-api-inference-extension/lwepp:v1.6.2
          args: [--pool-name=vllm, --pool-namespace=default]
          # Its health check passes before this port is open, and until then every request gets a 500.
          startupProbe:
            tcpSocket:
              port: 9002
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            grpc:
              port: 9003
              service: inference-extension
