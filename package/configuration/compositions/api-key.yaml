# A Secret that holds a new key. The routes and services that it opens look its digest up.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: api-key
spec:
  compositeTypeRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ApiKey
  mode: Pipeline
  pipeline:
    - step: key
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: ApiKey
