apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: google
  labels: { gpu: h100, cloud: google }
spec:
  namespace: default
  secrets:
    - { type: Kubeconfig, name: google, key: kubeconfig }
  gateway:
    frontDoor: true
    exposure: Public
    listeners:
      # Both clusters have this hostname, and so share the URL.
      - name: https
        port: 443
        protocol: HTTPS
        hostname: models.example.com
        tls:
          certificateRefs: [{ name: models-tls }]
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
spec:
  traffic:
    # Google's servers get requests only while those on AWS fail.
    - clusterSelector:
        matchLabels: { cloud: google }
      fallback: true
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ApiKey
metadata: { name: web-app, namespace: team-a }
spec:
  serviceRef: { name: models }
