# A Service for the model servers on each matching InferenceCluster, and an InferencePool if there is a picker.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: serving-pool
spec:
  compositeTypeRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ServingPool
  mode: Pipeline
  pipeline:
    - step: pool
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Pool
        clusterSetFrom: 20
