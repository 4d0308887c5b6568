# An HTTPRoute on each InferenceCluster that the model is placed on.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: model-route
spec:
  compositeTypeRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ModelRoute
  mode: Pipeline
  pipeline:
    - step: route
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Route
