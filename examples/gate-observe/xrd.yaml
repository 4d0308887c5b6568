apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: chartedges.platform.example.org
spec:
  group: platform.example.org
  scope: Namespaced
  names: { kind: ChartEdge, plural: chartedges }
  versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [cluster]
              properties:
                cluster: { type: string, description: The ClusterProviderConfig that reaches the cluster. }
            status:
              type: object
              properties:
                gateway:
                  type: object
                  properties:
                    address: { type: string }
                    url: { type: string }
