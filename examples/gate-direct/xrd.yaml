apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: localedges.platform.example.org
spec:
  group: platform.example.org
  scope: Namespaced
  names: { kind: LocalEdge, plural: localedges }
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
            status:
              type: object
              properties:
                gateway:
                  type: object
                  properties:
                    address: { type: string }
                    url: { type: string }
                service:
                  type: object
                  properties:
                    address: { type: string }
                    url: { type: string }
                ingress:
                  type: object
                  properties:
                    address: { type: string }
                    url: { type: string }
