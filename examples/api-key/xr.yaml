apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ApiKey
metadata:
  name: web-app
  namespace: default
spec:
  routes: [chat]
