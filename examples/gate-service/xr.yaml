apiVersion: platform.example.org/v1
kind: ModelService
metadata:
  name: east
  namespace: default
spec:
  cluster: gpu-east
