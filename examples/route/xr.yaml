apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelRoute
metadata:
  name: chat
  namespace: default
spec:
  modelName: llama-3-8b
  poolRef:
    name: llama
  replicas: 2
  readiness:
    require: Serving
  failoverAfterSeconds: 120
