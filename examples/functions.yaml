# For `crossplane render` only: each function runs outside Docker, with --insecure, at the address given here.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-serving-stack
  annotations:
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: 127.0.0.1:9443
spec:
  package: registry.example.com/function-serving-stack:v0.3.0
