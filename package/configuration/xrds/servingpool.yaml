# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: servingpools.inference.fn.crossplane.io
spec:
  group: inference.fn.crossplane.io
  scope: Namespaced
  names:
    kind: ServingPool
    plural: servingpools
    categories:
      - inference
  defaultCompositionRef:
    name: serving-pool
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - name: POOLS
          type: string
          jsonPath: .status.conditions[?(@.type=="PoolsReady")].reason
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
          description: The model servers that routes send requests to, on each matching InferenceCluster.
          required:
            - spec
          properties:
            spec:
              type: object
              required:
                - selector
                - targetPorts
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
                selector:
                  type: object
                  description: The model server pods, in this XR's namespace on each cluster.
                  required:
                    - matchLabels
                  properties:
                    matchLabels:
                      type: object
                      description: Their labels.
                      minProperties: 1
                      maxProperties: 64
                      additionalProperties:
                        type: string
                        pattern: ^(([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?)$
                        maxLength: 63
                targetPorts:
                  type: array
                  description: The ports that they serve on.
                  minItems: 1
                  maxItems: 8
                  items:
                    type: object
                    required:
                      - number
                    properties:
                      number:
                        type: integer
                        description: The port number.
                        minimum: 1
                        maximum: 65535
                appProtocol:
                  type: string
                  description: "The protocol of those ports. Default: http."
                  enum:
                    - http
                    - kubernetes.io/h2c
                endpointPickerRef:
                  type: object
                  description: The endpoint picker, which you run beside the model servers. With none, the Gateway spreads requests over them itself.
                  required:
                    - name
                  properties:
                    group:
                      type: string
                      description: "Default: the core group."
                      pattern: ^(([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?)$
                      maxLength: 253
                    kind:
                      type: string
                      description: "AI Gateway calls a Service, whatever this says. Default: Service."
                      pattern: ^([a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?)$
                      maxLength: 63
                    name:
                      type: string
                      description: The name of its Service, in the pool's namespace.
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                      minLength: 1
                      maxLength: 63
                    port:
                      type: object
                      description: Its port. Required for a Service.
                      required:
                        - number
                      properties:
                        number:
                          type: integer
                          description: The port number.
                          minimum: 1
                          maximum: 65535
                    failureMode:
                      type: string
                      description: "What happens while it is down. Default: FailClose."
                      enum:
                        - FailOpen
                        - FailClose
                pollSeconds:
                  type: integer
                  description: "The model servers and pickers are watched. They are also polled this often, to notice a lost cluster or a dead watch. Default: 30."
                  minimum: 1
                  maximum: 3600
              x-kubernetes-validations:
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchLabels) || self.clusterSelector.matchLabels.all(k, k.matches('^([^/]{1,253}/)?[^/]{1,63}$') && k.matches(\"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$\"))"
                  message: the keys of clusterSelector.matchLabels must be label keys, such as example.com/tier, with a name of at most 63 characters
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchExpressions) || self.clusterSelector.matchExpressions.all(e, (e.operator in ['In', 'NotIn']) == (has(e.values) && size(e.values) > 0))"
                  message: in clusterSelector, set values for In and NotIn, and leave them out for Exists and DoesNotExist
                - rule: "!has(self.clusterSelector) || !has(self.clusterSelector.matchExpressions) || self.clusterSelector.matchExpressions.all(e, e.key.matches('^([^/]{1,253}/)?[^/]{1,63}$'))"
                  message: in clusterSelector, each key must have a name of at most 63 characters, after a prefix of at most 253
                - rule: "!has(self.selector) || !has(self.selector.matchLabels) || self.selector.matchLabels.all(k, k.matches('^([^/]{1,253}/)?[^/]{1,63}$') && k.matches(\"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$\"))"
                  message: the keys of selector.matchLabels must be label keys, such as example.com/tier, with a name of at most 63 characters
                - rule: self.targetPorts.all(a, self.targetPorts.exists_one(b, a.number == b.number))
                  message: list each of targetPorts once
                - rule: "!has(self.endpointPickerRef) || has(self.endpointPickerRef.port) || (has(self.endpointPickerRef.kind) && self.endpointPickerRef.kind != 'Service')"
                  message: set endpointPickerRef.port for a Service
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  description: The generation that this status describes.
                clusters:
                  type: array
                  description: The matching clusters.
                  maxItems: 512
                  items:
                    type: object
                    required:
                      - name
                      - ready
                    properties:
                      name:
                        type: string
                        description: The InferenceCluster's name.
                      ready:
                        type: boolean
                        description: Whether the InferencePool is there, or the Service if the pool has no picker.
                      state:
                        type: string
                        description: Whether the pool can answer requests there.
                        enum:
                          - Unknown
                          - NotRouted
                          - NoServers
                          - NoPicker
                          - Serving
                      since:
                        type: string
                        description: When the state last changed.
                      message:
                        type: string
                        description: Why it cannot, and what to check.
                      service:
                        type: object
                        description: The Service that routes send requests to. Absent if they send them to the InferencePool.
                        required:
                          - name
                          - ports
                        properties:
                          name:
                            type: string
                            description: Its name.
                          ports:
                            type: array
                            description: Its ports.
                            maxItems: 8
                            items:
                              type: integer
                      healthPort:
                        type: integer
                        description: With a picker, the port of the pool's Service that routes send health checks to.
                moreClusters:
                  type: integer
                  description: How many more clusters there are than the list holds.
                parents:
                  type: array
                  description: Each Gateway that one of the pool's routes reaches, once for each cluster.
                  maxItems: 32
                  items:
                    type: object
                    required:
                      - cluster
                      - namespace
                      - name
                    properties:
                      cluster:
                        type: string
                        description: The InferenceCluster's name.
                      namespace:
                        type: string
                        description: The Gateway's namespace.
                      name:
                        type: string
                        description: The Gateway's name.
                moreParents:
                  type: integer
                  description: How many more parents there are than the list holds.
                models:
                  type: array
                  description: The placed models whose poolRef names this pool, or whose requests still go to it.
                  maxItems: 100
                  items:
                    type: object
                    required:
                      - name
                      - route
                    properties:
                      name:
                        type: string
                        description: The model's name.
                      route:
                        type: string
                        description: The ModelRoute's name.
                moreModels:
                  type: integer
                  description: How many more models there are than the list holds.
          x-kubernetes-validations:
            - rule: oldSelf.hasValue() || !self.metadata.name.contains('ai-eg-mcp-')
              optionalOldSelf: true
              message: metadata.name must not hold "ai-eg-mcp-", by which AI Gateway knows its own routes
