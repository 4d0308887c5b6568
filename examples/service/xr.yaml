apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelService
metadata:
  name: models
  namespace: default
spec:
  traffic:
    - clusterSelector:
        matchLabels: { region: west }
      fallback: true
