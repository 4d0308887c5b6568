# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: servingstacks.inference.fn.crossplane.io
spec:
  group: inference.fn.crossplane.io
  scope: Namespaced
  names:
    kind: ServingStack
    plural: servingstacks
    categories:
      - inference
  defaultCompositionRef:
    name: serving-stack-gateway
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - name: ADDRESS
          type: string
          jsonPath: .status.gateway.address
        - name: EXPOSURE
          type: string
          jsonPath: .status.gateway.exposure
          priority: 1
        - name: REASON
          type: string
          jsonPath: .status.conditions[?(@.type=="GatewayReady")].reason
        - name: MESSAGE
          type: string
          jsonPath: .status.conditions[?(@.type=="GatewayReady")].message
          priority: 1
        - name: COMPONENTS
          type: string
          jsonPath: .status.conditions[?(@.type=="ComponentsReady")].reason
        - name: COMPONENTS-MESSAGE
          type: string
          jsonPath: .status.conditions[?(@.type=="ComponentsReady")].message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: Envoy Gateway, a Gateway and further components, installed on one workload cluster.
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                secrets:
                  type: array
                  description: "How to reach the workload cluster: one Kubeconfig, and at most one cloud identity."
                  maxItems: 8
                  items:
                    type: object
                    required:
                      - type
                    properties:
                      type:
                        type: string
                        description: Kubeconfig, or a cloud identity that replaces the kubeconfig's own login.
                        enum:
                          - Kubeconfig
                          - GoogleApplicationCredentials
                          - AWSWebIdentityCredentials
                          - AzureServicePrincipalCredentials
                          - AzureWorkloadIdentityCredentials
                          - NebiusServiceAccountCredentials
                          - UpboundTokens
                      name:
                        type: string
                        description: The Secret's name. The AWS identity needs none, as it is the provider pod's own. So is a Google one with no name.
                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                        maxLength: 253
                      key:
                        type: string
                        description: The key within it. Required with name.
                        pattern: ^([-._a-zA-Z0-9]+)$
                        maxLength: 253
                      namespace:
                        type: string
                        description: "The Secret's namespace. Default: the ServingStack's, the only one that works for charts."
                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                        maxLength: 63
                providerConfigRef:
                  type: object
                  description: "In place of secrets: existing Kubernetes and Helm provider configs of one name. Fixed once used."
                  properties:
                    kind:
                      type: string
                      description: "Their kind. Default: ClusterProviderConfig."
                      enum:
                        - ProviderConfig
                        - ClusterProviderConfig
                    name:
                      type: string
                      description: Their name.
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                      maxLength: 253
                versions:
                  type: object
                  description: Chart versions, by component name in camel case, such as envoyGateway.
                  additionalProperties:
                    type: string
                    minLength: 1
                    maxLength: 64
                components:
                  type: object
                  description: Adjusts or switches off the Composition's components, by name.
                  additionalProperties:
                    type: object
                    properties:
                      enabled:
                        type: boolean
                        description: False leaves the component out, or uninstalls it.
                      version:
                        type: string
                        description: The chart's version.
                        minLength: 1
                        maxLength: 64
                      values:
                        type: object
                        description: Merged over the chart's values.
                        x-kubernetes-preserve-unknown-fields: true
                      wait:
                        type: boolean
                        description: "Whether the release is Ready only once its pods are. Turn it off for a chart that runs a pod on every node. Default: true."
                      waitTimeout:
                        type: string
                        description: "How long Helm waits for the pods, under 10m. Default: 9m."
                        pattern: ^([0-9]+m([0-9]+s)?|[0-9]+s)$
                        maxLength: 8
                      skipCRDs:
                        type: boolean
                        description: True leaves out the chart's crds/ folder, for a cluster that has those CRDs already.
                patches:
                  type: object
                  description: JSON merge patches on composed resources, by resource key. They cannot rename one, or edit the gate.
                  additionalProperties:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                gateway:
                  type: object
                  description: The Gateway, its proxies and its load balancer.
                  properties:
                    name:
                      type: string
                      description: "The Gateway's name. Fixed once created. Default: inference-gateway."
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                      maxLength: 63
                    namespace:
                      type: string
                      description: "Its namespace. Fixed once created. Default: serving-system."
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                      maxLength: 63
                    className:
                      type: string
                      description: "Its GatewayClass. Fixed once this stack has created the class. Default: envoy."
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                      maxLength: 253
                    listeners:
                      type: array
                      description: "Listeners, in Gateway API's shape. Default: HTTP on port 80."
                      maxItems: 64
                      items:
                        type: object
                        required:
                          - name
                          - port
                          - protocol
                        properties:
                          name:
                            type: string
                            description: Unique among the listeners.
                            pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                            maxLength: 253
                          port:
                            type: integer
                            description: The port of the load balancer.
                            minimum: 1
                            maximum: 65535
                          protocol:
                            type: string
                            description: The protocol.
                            enum:
                              - HTTP
                              - HTTPS
                              - TLS
                              - TCP
                              - UDP
                          hostname:
                            type: string
                            description: The host to answer for. Without a wildcard it goes into the URL.
                            pattern: ^((\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                            maxLength: 253
                          tls:
                            type: object
                            description: For TLS, and for HTTPS unless the cloud holds the certificate.
                            properties:
                              mode:
                                type: string
                                description: "Default: Terminate."
                                enum:
                                  - Terminate
                                  - Passthrough
                              certificateRefs:
                                type: array
                                description: The certificates to serve.
                                maxItems: 64
                                items:
                                  type: object
                                  required:
                                    - name
                                  properties:
                                    group:
                                      type: string
                                      description: "Default: the core group."
                                      maxLength: 253
                                    kind:
                                      type: string
                                      description: "Default: Secret."
                                      minLength: 1
                                      maxLength: 253
                                    name:
                                      type: string
                                      description: Its name on the workload cluster.
                                      minLength: 1
                                      maxLength: 253
                                    namespace:
                                      type: string
                                      description: "Default: the Gateway's."
                                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                                      maxLength: 63
                              options:
                                type: object
                                description: The controller's own TLS options.
                                additionalProperties:
                                  type: string
                          allowedRoutes:
                            type: object
                            description: "Which routes may attach. Default: those of all namespaces."
                            properties:
                              namespaces:
                                type: object
                                description: Where routes may come from.
                                properties:
                                  from:
                                    type: string
                                    description: "Which namespaces. Default: All."
                                    enum:
                                      - All
                                      - Same
                                      - Selector
                                  selector:
                                    type: object
                                    description: The namespaces, for Selector.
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
                              kinds:
                                type: array
                                description: The kinds of route that may attach.
                                maxItems: 8
                                items:
                                  type: object
                                  required:
                                    - kind
                                  properties:
                                    group:
                                      type: string
                                      description: "Default: Gateway API's."
                                      maxLength: 253
                                    kind:
                                      type: string
                                      description: Such as HTTPRoute.
                                      minLength: 1
                                      maxLength: 253
                    replicas:
                      type: integer
                      description: "Envoy proxy pods. Default: 2."
                      minimum: 0
                      maximum: 1000
                    drainSeconds:
                      type: integer
                      description: "How long a running request may go on when Envoy replaces a listener or a proxy stops. Changing it rolls the proxies. Default: 900 on a new cluster."
                      minimum: 1
                      maximum: 86400
                    service:
                      type: object
                      description: The Service that Envoy Gateway creates for the proxies.
                      properties:
                        type:
                          type: string
                          description: "The type of Service. Default: LoadBalancer."
                          enum:
                            - LoadBalancer
                            - NodePort
                            - ClusterIP
                        externalTrafficPolicy:
                          type: string
                          description: "Some clouds assign no address under Local. Default: Cluster."
                          enum:
                            - Cluster
                            - Local
                        annotations:
                          type: object
                          description: Annotations, such as the cloud's options.
                          additionalProperties:
                            type: string
                        loadBalancerClass:
                          type: string
                          description: The load balancer implementation.
                          minLength: 1
                          maxLength: 253
                        loadBalancerIP:
                          type: string
                          description: A reserved IPv4 address to ask for.
                          maxLength: 15
                        loadBalancerSourceRanges:
                          type: array
                          description: "The client ranges that may connect. 0.0.0.0/0 lets in everyone. Default: the private ranges, unless a SecurityPolicy checks the clients."
                          maxItems: 256
                          items:
                            type: string
                            maxLength: 43
                    exposure:
                      type: string
                      description: "Public faces the internet. Every listener must then be HTTPS, and the cluster takes no route or service without a key. Default: Private."
                      enum:
                        - Private
                        - Public
                    apiKeys:
                      type: boolean
                      description: "Whether the Gateway checks ApiKeys. Default: true on a Public cluster, on a front door, and on a new cluster whose Envoy Gateway this stack installs."
                    frontDoor:
                      type: boolean
                      description: "True lets ModelServices use this Gateway to reach models on any cluster. Default: false."
                    maxRequestBytes:
                      type: integer
                      description: "The largest body that a front door takes for a ModelService. It holds each one in memory. Default: 33554432, which is 32 MiB."
                      minimum: 65536
                      maximum: 1073741824
                    caBundle:
                      type: string
                      description: "The CA certificates, in PEM, by which a front door verifies this Gateway's HTTPS listeners. Default: the system's CAs."
                      maxLength: 16384
                    readiness:
                      type: object
                      description: What the Gateway must show before the XR is Ready.
                      properties:
                        require:
                          type: string
                          description: "Address needs a usable address on a Gateway that is not refused. Programmed also needs Programmed=True for this generation, and no listener that is refused, in conflict, not programmed or has a bad reference. Default: Address."
                          enum:
                            - Address
                            - Programmed
                        celQuery:
                          type: string
                          description: A CEL query on the Gateway, named `object`, that must hold as well.
                          maxLength: 4096
                    address:
                      type: object
                      description: Which address is published, and for how long.
                      properties:
                        prefer:
                          type: string
                          description: "The kind of address to publish, if the Gateway has one. Default: IPv4 or a hostname, then IPv6."
                          enum:
                            - ""
                            - IPv4
                            - IPv6
                            - Hostname
                        override:
                          type: string
                          description: "Published in place of the Gateway's address, once it has one: a NAT address or a DNS name."
                          maxLength: 253
                        port:
                          type: integer
                          description: "The URL's port, in place of the listener's: a node port, or a NAT's. A NodePort has no URL without it."
                          minimum: 1
                          maximum: 65535
                        scheme:
                          type: string
                          description: "The URL's scheme, in place of the listener's: https if something in front ends TLS. Default: what the listener and the load balancer's annotations say."
                          enum:
                            - ""
                            - http
                            - https
                        holdSeconds:
                          type: integer
                          description: "How long an address that has vanished stays published. Default: 120."
                          minimum: 0
                          maximum: 86400
                    propagation:
                      type: object
                      description: How quickly a change to the Gateway is noticed.
                      properties:
                        waitingPollSeconds:
                          type: integer
                          description: "The observer's poll until the gate passes. 0 leaves it to the provider. Default: 1."
                          minimum: 0
                          maximum: 600
                        steadyPollSeconds:
                          type: integer
                          description: "Its poll after that, and after five minutes with no progress. It notices a lost cluster or a dead watch. 0 for both turns the observer off. Default: 30."
                          minimum: 0
                          maximum: 600
                        watch:
                          type: boolean
                          description: "Has provider-kubernetes watch the Gateway, which it does from v1.4. Default: true."
                extraComponents:
                  type: array
                  description: Components to install on this cluster beside the Composition's, such as a certificate or a SecurityPolicy.
                  maxItems: 16
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        description: Its resource key. It must differ from the Composition's components.
                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                        maxLength: 53
                      dependsOn:
                        type: array
                        description: Components that are installed before it and removed after it.
                        maxItems: 256
                        items:
                          type: string
                          minLength: 1
                          maxLength: 253
                      enabled:
                        type: boolean
                        description: "Default: true."
                      required:
                        type: boolean
                        description: "False reports its trouble without holding the XR back. Default: true."
                      orphan:
                        type: boolean
                        description: True never uninstalls it. Set it on a chart whose templates hold CRDs.
                      labels:
                        type: object
                        description: Labels for its Release or Objects.
                        additionalProperties:
                          type: string
                          pattern: ^(([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?)$
                          maxLength: 63
                      chart:
                        type: string
                        description: The name of a Helm chart.
                        minLength: 1
                        maxLength: 253
                      repository:
                        type: string
                        description: The chart's repository.
                        pattern: ^((https?|oci):\/\/[^\s]+)$
                        maxLength: 2048
                      version:
                        type: string
                        description: The chart's version.
                        minLength: 1
                        maxLength: 64
                      pullSecretRef:
                        type: object
                        description: A Secret with the username and password of a private repository.
                        required:
                          - name
                        properties:
                          name:
                            type: string
                            description: The Secret's name, in the XR's namespace.
                            pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                            maxLength: 253
                      namespace:
                        type: string
                        description: "The release's namespace. An installed release keeps its own. Default: the name."
                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                        maxLength: 63
                      releaseName:
                        type: string
                        description: "The release's name. An installed release keeps its own. Default: the name."
                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                        maxLength: 53
                      values:
                        type: object
                        description: The chart's values.
                        x-kubernetes-preserve-unknown-fields: true
                      wait:
                        type: boolean
                        description: "Whether the release is Ready only once its pods are. Turn it off for a chart that runs a pod on every node. Default: true."
                      waitTimeout:
                        type: string
                        description: "How long Helm waits for the pods, under 10m. Default: 9m."
                        pattern: ^([0-9]+m([0-9]+s)?|[0-9]+s)$
                        maxLength: 8
                      skipCRDs:
                        type: boolean
                        description: True leaves out the chart's crds/ folder, for a cluster that has those CRDs already.
                      manifests:
                        description: "Manifests: a list, or YAML text with one or more documents."
                        x-kubernetes-preserve-unknown-fields: true
                      manifestsFrom:
                        type: object
                        description: Manifests that are kept outside the Composition.
                        required:
                          - configMapRef
                        properties:
                          configMapRef:
                            type: object
                            description: A ConfigMap on the control plane.
                            required:
                              - name
                            properties:
                              name:
                                type: string
                                description: Its name.
                                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                                maxLength: 253
                              namespace:
                                type: string
                                description: "Its namespace. Default: the XR's."
                                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                                maxLength: 63
                              key:
                                type: string
                                description: "The key that holds the YAML. Default: every key, in order of name."
                                minLength: 1
                                maxLength: 253
                      celQuery:
                        type: string
                        description: A CEL query that each manifest must satisfy to be ready.
                        maxLength: 4096
                deletionPolicy:
                  type: string
                  description: "Orphan leaves everything on the workload cluster when the XR is deleted. Wait for DeletionPolicyApplied first. Default: Delete."
                  enum:
                    - Delete
                    - Orphan
                adoptOrphans:
                  type: boolean
                  description: "True takes over the objects and Helm releases that no live XR owns, also those that were installed by hand. Default: false."
              x-kubernetes-validations:
                - rule: "!has(self.secrets) || size(self.secrets) == 0 || !has(self.providerConfigRef) || !has(self.providerConfigRef.name)"
                  message: set secrets or providerConfigRef, not both
                - rule: "!has(self.secrets) || self.secrets.all(s, s.type == 'AWSWebIdentityCredentials' || (has(s.name) && has(s.key)) || (s.type == 'GoogleApplicationCredentials' && !has(s.name) && !has(s.key)))"
                  message: in secrets, set name and key; only an AWS or a Google identity can do without a Secret
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  description: The generation that this status describes.
                gateway:
                  type: object
                  description: The Gateway.
                  properties:
                    address:
                      type: string
                      description: A bare IP address or DNS name.
                    addresses:
                      type: array
                      description: The Gateway's own list, in its order.
                      maxItems: 16
                      items:
                        type: object
                        required:
                          - value
                        properties:
                          type:
                            type: string
                            description: IPAddress or Hostname.
                          value:
                            type: string
                            description: The address.
                    url:
                      type: string
                      description: The URL of the first HTTPS listener that works, or else of the first HTTP one. Absent if no listener works.
                    listeners:
                      type: array
                      description: Each HTTP or HTTPS listener that works, if the Gateway has more than one.
                      maxItems: 64
                      items:
                        type: object
                        required:
                          - name
                          - url
                        properties:
                          name:
                            type: string
                            description: The listener's name.
                          url:
                            type: string
                            description: Its URL.
                          namespaceSelector:
                            type: object
                            description: The namespaces whose HTTPRoutes it admits. Absent if it admits all.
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
                    name:
                      type: string
                      description: The Gateway's name on the workload cluster.
                    namespace:
                      type: string
                      description: The Gateway's namespace.
                    exposure:
                      type: string
                      description: Private if only clients with private IP addresses can connect. Public if gateway.exposure says so. Custom if your source ranges, SecurityPolicy, NodePort or EnvoyProxy decides that.
                charts:
                  type: array
                  description: The charts that Helm has deployed. One is missing while an upgrade of it has failed.
                  maxItems: 128
                  items:
                    type: object
                    required:
                      - name
                      - version
                    properties:
                      name:
                        type: string
                        description: The component's name.
                      version:
                        type: string
                        description: The deployed version.
                tenants:
                  type: object
                  description: What pools, routes and services need to know of the stack.
                  properties:
                    reservedNamespaces:
                      type: array
                      description: The namespaces of the stack's charts. A pool enters one only if allowedNamespaces lists it.
                      items:
                        type: string
                    trafficLimits:
                      type: boolean
                      description: Whether the stack raises the traffic limits of routes.
                    apiKeys:
                      type: object
                      description: Whether the Gateway checks ApiKeys. Absent if gateway.apiKeys is off.
                      required:
                        - ready
                      properties:
                        ready:
                          type: boolean
                          description: Whether it works now.
                        message:
                          type: string
                          description: Why it does not, and the fix.
                    frontDoor:
                      type: object
                      description: Whether ModelServices can use it. Absent if gateway.frontDoor is off.
                      required:
                        - ready
                      properties:
                        ready:
                          type: boolean
                          description: Whether it works now.
                        message:
                          type: string
                          description: Why it does not, and the fix.
                    keysOnly:
                      type: boolean
                      description: True if the cluster takes no route or service without a key.
                    caBundle:
                      type: string
                      description: The CA certificates by which a front door verifies the Gateway.
