# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gates.servingstack.fn.crossplane.io
spec:
  group: servingstack.fn.crossplane.io
  names:
    categories:
      - crossplane
    kind: Gate
    listKind: GateList
    plural: gates
    singular: gate
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Gates a Gateway, a Service, an Ingress or a composed XR, publishes its address and explains the wait.
          required:
            - apiVersion
            - kind
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            resource:
              type: string
              description: "The key of what an earlier step composed: a Gateway, a LoadBalancer Service or an Ingress, by itself or in an Object, or an XR. Default: gateway."
              minLength: 1
              maxLength: 253
            observe:
              type: object
              description: "In place of resource: something on a workload cluster that the pipeline does not compose. It is only read."
              required:
                - apiVersion
                - kind
                - name
                - namespace
              properties:
                apiVersion:
                  type: string
                  description: Its group and version.
                  minLength: 1
                  maxLength: 253
                kind:
                  type: string
                  description: Gateway, Service or Ingress.
                  minLength: 1
                  maxLength: 253
                name:
                  type: string
                  description: Its name on the workload cluster.
                  pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                  maxLength: 253
                namespace:
                  type: string
                  description: Its namespace there.
                  pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                  maxLength: 63
                providerConfigRef:
                  type: object
                  description: "The provider-kubernetes config that reaches the cluster. Default: one of the same kind and name as that of the first Object or Release in dependsOn, or else the provider's default."
                  required:
                    - name
                  properties:
                    kind:
                      type: string
                      description: "Its kind. Default: ClusterProviderConfig."
                      enum:
                        - ProviderConfig
                        - ClusterProviderConfig
                    name:
                      type: string
                      description: Its name.
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                      maxLength: 253
                dependsOn:
                  type: array
                  description: Keys of earlier steps' resources, such as the Release that makes it. The first look waits for them.
                  maxItems: 32
                  items:
                    type: string
                    minLength: 1
                    maxLength: 253
            namespace:
              type: string
              description: The namespace of the Objects that observe composes. Only for a cluster-scoped XR, which needs it.
              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)$
              maxLength: 63
            conditionPrefix:
              type: string
              description: Public gives PublicGatewayReady, for a second Gate in one pipeline.
              pattern: ^(([A-Z][A-Za-z0-9]*)?)$
              maxLength: 32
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
            status:
              type: object
              description: Where results go on the XR. Crossplane rejects a field that the XRD lacks, so only address has a default.
              properties:
                address:
                  type: string
                  description: "The address. Default: status.gateway.address."
                  maxLength: 512
                addresses:
                  type: string
                  description: The Gateway's own list of addresses.
                  maxLength: 512
                url:
                  type: string
                  description: The URL.
                  maxLength: 512
                listeners:
                  type: string
                  description: The name and the URL of each listener that works, if a Gateway has more than one.
                  maxLength: 512
