# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: modelservices.inference.fn.crossplane.io
spec:
  group: inference.fn.crossplane.io
  scope: Namespaced
  names:
    kind: ModelService
    plural: modelservices
    categories:
      - inference
  defaultCompositionRef:
    name: model-service
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - name: URL
          type: string
          jsonPath: .status.url
        - name: FRONT-DOORS
          type: string
          jsonPath: .status.conditions[?(@.type=="FrontDoorsReady")].reason
        - name: SERVING
          type: string
          jsonPath: .status.conditions[?(@.type=="Serving")].status
        - name: REASON
          type: string
          jsonPath: .status.conditions[?(@.type=="Serving")].reason
        - name: MESSAGE
          type: string
          jsonPath: .status.conditions[?(@.type=="Serving")].message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: One OpenAI base URL for a namespace's ModelRoutes, whichever clusters they are on.
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                routeSelector:
                  type: object
                  description: "The ModelRoutes to serve, by label. Default: all in the namespace."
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
                clusterSelector:
                  type: object
                  description: "The front doors to use, by the labels of their InferenceClusters. Default: all."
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
                access:
                  type: string
                  description: "Key: a request needs the key of an ApiKey that opens its route. Anonymous: the front door lets all in, and only keyed routes check keys. Default: Key."
                  enum:
                    - Anonymous
                    - Key
                traffic:
                  type: array
                  description: "How a model's requests are spread over its clusters. The first entry that matches a cluster applies. Default: evenly."
                  maxItems: 8
                  items:
                    type: object
                    properties:
                      clusterSelector:
                        type: object
                        description: "The InferenceClusters that it applies to, by label. Default: all."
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
                      weight:
                        type: integer
                        description: "Each such cluster's share of a model's requests. With 0 it gets none. Default: 1."
                        minimum: 0
                        maximum: 100
                      fallback:
                        type: boolean
                        description: "True: they get requests only while other clusters fail. Default: false."
              x-kubernetes-validations:
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchLabels) || self.clusterSelector.matchLabels.all(k, k.matches('^([^/]{1,253}/)?[^/]{1,63}$') && k.matches(\"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$\"))"
                  message: the keys of clusterSelector.matchLabels must be label keys, such as example.com/tier, with a name of at most 63 characters
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchExpressions) || self.clusterSelector.matchExpressions.all(e, (e.operator in ['In', 'NotIn']) == (has(e.values) && size(e.values) > 0))"
                  message: in clusterSelector, set values for In and NotIn, and leave them out for Exists and DoesNotExist
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchExpressions) || self.clusterSelector.matchExpressions.all(e, e.key.matches('^([^/]{1,253}/)?[^/]{1,63}$'))"
                  message: in clusterSelector, each key must have a name of at most 63 characters, after a prefix of at most 253
                - rule: "!has(self.routeSelector) || !has(self.routeSelector.matchLabels) || self.routeSelector.matchLabels.all(k, k.matches('^([^/]{1,253}/)?[^/]{1,63}$') && k.matches(\"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$\"))"
                  message: the keys of routeSelector.matchLabels must be label keys, such as example.com/tier, with a name of at most 63 characters
                - rule: "!has(self.routeSelector) || !has(self.routeSelector.matchExpressions) || self.routeSelector.matchExpressions.all(e, (e.operator in ['In', 'NotIn']) == (has(e.values) && size(e.values) > 0))"
                  message: in routeSelector, set values for In and NotIn, and leave them out for Exists and DoesNotExist
                - rule: "!has(self.routeSelector) || !has(self.routeSelector.matchExpressions) || self.routeSelector.matchExpressions.all(e, e.key.matches('^([^/]{1,253}/)?[^/]{1,63}$'))"
                  message: in routeSelector, each key must have a name of at most 63 characters, after a prefix of at most 253
                - rule: "!has(self.traffic) || self.traffic.all(t, !has(t.clusterSelector) || !has(t.clusterSelector.matchLabels) || t.clusterSelector.matchLabels.all(k, k.matches('^([^/]{1,253}/)?[^/]{1,63}$') && k.matches(\"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$\")))"
                  message: the keys of traffic[].clusterSelector.matchLabels must be label keys, such as example.com/tier, with a name of at most 63 characters
                - rule: "!has(self.traffic) || self.traffic.all(t, !has(t.clusterSelector) || !has(t.clusterSelector.matchExpressions) || t.clusterSelector.matchExpressions.all(e, (e.operator in ['In', 'NotIn']) == (has(e.values) && size(e.values) > 0)))"
                  message: in traffic[].clusterSelector, set values for In and NotIn, and leave them out for Exists and DoesNotExist
                - rule: "!has(self.traffic) || self.traffic.all(t, !has(t.clusterSelector) || !has(t.clusterSelector.matchExpressions) || t.clusterSelector.matchExpressions.all(e, e.key.matches('^([^/]{1,253}/)?[^/]{1,63}$')))"
                  message: in traffic[].clusterSelector, each key must have a name of at most 63 characters, after a prefix of at most 253
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  description: The generation that this status describes.
                url:
                  type: string
                  description: The OpenAI base URL. It stays with its front door for as long as that is among the endpoints.
                endpoints:
                  type: array
                  description: One for each front door.
                  maxItems: 16
                  items:
                    type: object
                    required:
                      - cluster
                      - ready
                    properties:
                      cluster:
                        type: string
                        description: The InferenceCluster's name.
                      url:
                        type: string
                        description: An OpenAI base URL. Absent while the cluster has no URL.
                      address:
                        type: string
                        description: The address of the cluster's Gateway, which the URL's host must resolve to.
                      ready:
                        type: boolean
                        description: "Whether clients should use it: it is routed, and is not Draining."
                      state:
                        type: string
                        description: Whether all that a request needs is in place, as far as the control plane can see.
                        enum:
                          - Unknown
                          - Draining
                          - NotRouted
                          - NoServers
                          - NoPicker
                          - Serving
                      since:
                        type: string
                        description: When the state last changed.
                      healthUrl:
                        type: string
                        description: Needs no key. It answers 200 while a model serves and the front door is not Draining.
                      keys:
                        type: string
                        description: "The keys that it accepts: the first 8 digits of each ApiKey's status.digest, or none. Absent if it needs no key."
                models:
                  type: array
                  description: One for each selected route.
                  maxItems: 512
                  items:
                    type: object
                    required:
                      - name
                      - route
                      - state
                    properties:
                      name:
                        type: string
                        description: The model's name, which a request gives as model.
                      route:
                        type: string
                        description: The ModelRoute's name.
                      state:
                        type: string
                        description: "The state of the route's best endpoint. DuplicateModel: an older route has this name, and gets the requests."
                        enum:
                          - Unknown
                          - Draining
                          - NotRouted
                          - NoServers
                          - NoPicker
                          - Serving
                          - DuplicateModel
                          - TooManyModels
                moreModels:
                  type: integer
                  description: How many more models there are than the list holds.
          x-kubernetes-validations:
            - rule: oldSelf.hasValue() || !self.metadata.name.contains('ai-eg-mcp-')
              optionalOldSelf: true
              message: metadata.name must not hold "ai-eg-mcp-", by which AI Gateway knows its own routes
