# Envoy Gateway and one Gateway.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: serving-stack-gateway
spec:
  compositeTypeRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ServingStack
  mode: Pipeline
  pipeline:
    - step: stack
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Stack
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
