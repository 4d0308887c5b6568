# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: apikeys.inference.fn.crossplane.io
spec:
  group: inference.fn.crossplane.io
  scope: Namespaced
  names:
    kind: ApiKey
    plural: apikeys
    categories:
      - inference
  defaultCompositionRef:
    name: api-key
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - name: SECRET
          type: string
          jsonPath: .status.secretName
        - name: ROUTES
          type: string
          jsonPath: .status.routes
        - name: REASON
          type: string
          jsonPath: .status.conditions[?(@.type=="KeyReady")].reason
        - name: MESSAGE
          type: string
          jsonPath: .status.conditions[?(@.type=="KeyReady")].message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: A key that opens ModelRoutes of its namespace, directly or through a ModelService. Deleting it revokes it.
          required:
            - spec
          properties:
            spec:
              type: object
              properties:
                routes:
                  type: array
                  description: "The ModelRoutes that it opens, in the same namespace. Default: all of them, also later ones."
                  minItems: 1
                  maxItems: 256
                  items:
                    type: string
                    pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                    maxLength: 253
                serviceRef:
                  type: object
                  description: A ModelService in the same namespace. Its URL goes into the Secret as OPENAI_BASE_URL.
                  required:
                    - name
                  properties:
                    name:
                      type: string
                      description: Its name.
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)$
                      maxLength: 253
                sha256:
                  type: string
                  description: "The SHA-256 of a key that you keep yourself, which must start with sk-, this ApiKey's name and _. There is then no Secret. Default: a new random key, in a Secret with this ApiKey's name."
                  pattern: ^([0-9a-fA-F]{64})$
                  maxLength: 64
              x-kubernetes-validations:
                - rule: "!has(self.serviceRef) || !has(self.sha256)"
                  message: set serviceRef or sha256, not both, as with sha256 there is no Secret to hold the URL
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  description: The generation that this status describes.
                secretName:
                  type: string
                  description: The Secret that the key was issued in.
                digest:
                  type: string
                  description: What the Gateways know the key by. The key cannot be worked out from it.
                routes:
                  type: array
                  description: The routes that it opens, or * for all of them.
                  maxItems: 256
                  items:
                    type: string
