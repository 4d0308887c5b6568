apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-serving-stack
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Turns Kubernetes clusters into inference clusters, and publishes their gateway address in seconds.
    meta.crossplane.io/readme: |
      Composes an Envoy Gateway behind a readiness gate, carries its address into the XR's status, and says
      why when it cannot. Further steps install a GPU serving stack and place model routes on ready clusters.
spec:
  capabilities: [composition]
  crossplane:
    version: '>=v2.4.0'
