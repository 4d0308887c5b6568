# One URL for the ModelRoutes of a namespace, on each InferenceCluster that is a front door.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: model-service
spec:
  compositeTypeRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ModelService
  mode: Pipeline
  pipeline:
    - step: service
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Service
