apiVersion: platform.example.org/v1
kind: ModelHost
metadata:
  name: east
  namespace: default
spec:
  cluster: gpu-east
