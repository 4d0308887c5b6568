# Watches the InferenceClusters for the large ServingPool that composes it.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: cluster-set
spec:
  compositeTypeRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ClusterSet
  mode: Pipeline
  pipeline:
    - step: cluster-set
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: ClusterSet
