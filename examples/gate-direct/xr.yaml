apiVersion: platform.example.org/v1
kind: LocalEdge
metadata:
  name: east
  namespace: default
spec: {}
