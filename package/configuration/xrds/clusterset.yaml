# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: clustersets.inference.fn.crossplane.io
spec:
  group: inference.fn.crossplane.io
  scope: Namespaced
  names:
    kind: ClusterSet
    plural: clustersets
    categories:
      - inference
  defaultCompositionRef:
    name: cluster-set
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - name: REASON
          type: string
          jsonPath: .status.conditions[?(@.type=="ClustersListed")].reason
        - name: MESSAGE
          type: string
          jsonPath: .status.conditions[?(@.type=="ClustersListed")].message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: What a large ServingPool needs to know of its clusters. The pool composes it.
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                clusterSelector:
                  type: object
                  description: "The InferenceClusters to use, by label. Default: all."
                  properties:
                    matchLabels:
                      type: object
                      description: Labels that must all match.
                      maxProperties: 64
                      additionalProperties:
                        type: string
                        pattern: ^(([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?)$
                        maxLength: 63
                    matchExpressions:
                      type: array
                      description: Tests that must all hold.
                      maxItems: 32
                      items:
                        type: object
                        required:
                          - key
                          - operator
                        properties:
                          key:
                            type: string
                            description: The label.
                            pattern: ^(([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)$
                            maxLength: 317
                          operator:
                            type: string
                            description: How it is tested.
                            enum:
                              - In
                              - NotIn
                              - Exists
                              - DoesNotExist
                          values:
                            type: array
                            description: The values, for In and NotIn.
                            maxItems: 256
                            items:
                              type: string
                              pattern: ^(([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?)$
                              maxLength: 63
              x-kubernetes-validations:
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchLabels) || self.clusterSelector.matchLabels.all(k, k.matches('^([^/]{1,253}/)?[^/]{1,63}$') && k.matches(\"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$\"))"
                  message: the keys of clusterSelector.matchLabels must be label keys, such as example.com/tier, with a name of at most 63 characters
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchExpressions) || self.clusterSelector.matchExpressions.all(e, (e.operator in ['In', 'NotIn']) == (has(e.values) && size(e.values) > 0))"
                  message: in clusterSelector, set values for In and NotIn, and leave them out for Exists and DoesNotExist
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchExpressions) || self.clusterSelector.matchExpressions.all(e, e.key.matches('^([^/]{1,253}/)?[^/]{1,63}$'))"
                  message: in clusterSelector, each key must have a name of at most 63 characters, after a prefix of at most 253
            status:
              type: object
              properties:
                listedFor:
                  type: string
                  description: A hash of the selector and the kind that were listed. Absent unless the list is whole.
                clusters:
                  type: array
                  description: What a pool needs to know of each cluster. The fields are not public API.
                  maxItems: 512
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
