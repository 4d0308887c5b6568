# A cluster with the whole serving stack, which a pool with an endpoint picker needs.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: inference-cluster-full
spec:
  compositeTypeRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: InferenceCluster
  mode: Pipeline
  pipeline:
    - step: cluster
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Cluster
        compositionRef:
          name: serving-stack-full
        status:
          address: status.gateway.address
          addresses: status.gateway.addresses
          url: status.gateway.url
          listeners: status.gateway.listeners
          name: status.gateway.name
          namespace: status.gateway.namespace
          exposure: status.gateway.exposure
          charts: status.charts
          observedGeneration: status.observedGeneration
          tenants: status.tenants
          providerConfigName: status.providerConfigRef.name
          stackRef: status.stackRef
