apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: modelplane-cluster-with-gate
spec:
  compositeTypeRef:
    apiVersion: modelplane.ai/v1alpha1
    kind: InferenceCluster
  mode: Pipeline
  pipeline:
    # Modelplane's own step. Take it as it is from the Composition that you run.
    - step: modelplane
      functionRef:
        name: modelplane-inference-cluster

    - step: gate
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Gate
        resource: serving-stack
