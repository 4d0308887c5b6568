apiVersion: platform.example.org/v1
kind: ChartEdge
metadata:
  name: east
  namespace: default
spec:
  cluster: gpu-east
