# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: modelroutes.inference.fn.crossplane.io
spec:
  group: inference.fn.crossplane.io
  scope: Namespaced
  names:
    kind: ModelRoute
    plural: modelroutes
    categories:
      - inference
  defaultCompositionRef:
    name: model-route
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - name: MODEL
          type: string
          jsonPath: .spec.modelName
        - name: CLUSTERS
          type: string
          jsonPath: .status.placedOn
        - name: URL
          type: string
          jsonPath: .status.endpoints[?(@.ready==true)].url
        - name: PLACEMENT
          type: string
          jsonPath: .status.conditions[?(@.type=="ReplicasScheduled")].reason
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
        - name: KEYS
          type: string
          jsonPath: .status.conditions[?(@.type=="KeysApplied")].reason
          priority: 1
        - name: CANARY
          type: string
          jsonPath: .status.conditions[?(@.type=="CanaryApplied")].reason
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: A model, placed on schedulable InferenceClusters and routed to a ServingPool on each.
          required:
            - spec
          properties:
            spec:
              type: object
              required:
                - modelName
                - poolRef
              properties:
                modelName:
                  type: string
                  description: The model's name. One route serves it in each pool. A ModelService picks the route by it, and the route's own URL takes any model.
                  minLength: 1
                  maxLength: 253
                poolRef:
                  type: object
                  description: The ServingPool, in the same namespace.
                  required:
                    - name
                  properties:
                    name:
                      type: string
                      description: Its name.
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                      maxLength: 253
                canary:
                  type: object
                  description: Sends a share of the requests to another pool. To finish, move that pool to poolRef.
                  required:
                    - poolRef
                    - percent
                  properties:
                    poolRef:
                      type: object
                      description: Another ServingPool, in the same namespace. Neither pool may have a picker.
                      required:
                        - name
                      properties:
                        name:
                          type: string
                          description: Its name.
                          pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                          maxLength: 253
                    percent:
                      type: integer
                      description: Its share, on each cluster where it serves.
                      minimum: 0
                      maximum: 100
                access:
                  type: string
                  description: "Key: every cluster answers 401, unless a request has the key of an ApiKey that opens this route. Default: Anonymous."
                  enum:
                    - Anonymous
                    - Key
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
                replicas:
                  type: integer
                  description: "How many clusters carry the route. Default: 1."
                  minimum: 0
                  maximum: 64
                paths:
                  type: array
                  description: "The model server's paths that clients may call, each with all that is under it. Any other gets a 404. / opens them all, also those that administer the server. Default: /v1."
                  minItems: 1
                  maxItems: 15
                  items:
                    type: string
                    pattern: ^(\/|(\/\.?[-A-Za-z0-9_~:][-A-Za-z0-9_~:.]*)+)$
                    maxLength: 128
                timeout:
                  type: string
                  description: "The request timeout. Default: 0s, which is none, so that streams are not cut."
                  pattern: ^(([0-9]{1,5}(h|m|s|ms)){1,4})$
                  maxLength: 28
                parentRefs:
                  type: array
                  description: Further Gateways on each cluster to attach to. To attach to only some listeners of the cluster's own Gateway, name those.
                  maxItems: 31
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        description: The Gateway's name.
                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                        maxLength: 253
                      namespace:
                        type: string
                        description: "Its namespace. Default: the route's."
                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                        maxLength: 63
                      sectionName:
                        type: string
                        description: "One of its listeners. Default: all."
                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                        maxLength: 253
                readiness:
                  type: object
                  description: When an endpoint, and so the XR, is ready.
                  properties:
                    require:
                      type: string
                      description: "Routed: the Gateways have accepted the route. Serving: a model server is also Ready to answer. Default: Routed."
                      enum:
                        - Routed
                        - Serving
                drainSeconds:
                  type: integer
                  description: "How long an endpoint that is given up stays Draining, before its HTTPRoute is deleted. Default: 300."
                  minimum: 0
                  maximum: 86400
                failoverAfterSeconds:
                  type: integer
                  description: "After this long without serving, a replica is also placed on a cluster where the pool serves. Default: never."
                  minimum: 1
                  maximum: 86400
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
                observedGeneration:
                  type: integer
                  description: The generation that this status describes.
                placedOn:
                  type: string
                  description: The endpoints' clusters, with commas between them, as a printer column cannot show a list.
                endpoints:
                  type: array
                  description: One for each cluster that carries the route.
                  maxItems: 128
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
                        description: "Whether clients should use it: it meets readiness.require, and is not Draining. One that turns Unknown stays ready, unless another is Serving."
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
                        description: Answers a HEAD request, which needs no key, with the status that a model server gives for /health. Absent on a cluster that does not check keys.
                      keys:
                        type: string
                        description: "The keys that it accepts: the first 8 digits of each ApiKey's status.digest, or none. Absent if it needs no key."
                moreEndpoints:
                  type: integer
                  description: How many more endpoints there are than the list holds.
          x-kubernetes-validations:
            - rule: oldSelf.hasValue() || !self.metadata.name.contains('ai-eg-mcp-')
              optionalOldSelf: true
              message: metadata.name must not hold "ai-eg-mcp-", by which AI Gateway knows its own routes
