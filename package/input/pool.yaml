# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.servingstack.fn.crossplane.io
spec:
  group: servingstack.fn.crossplane.io
  names:
    categories:
      - crossplane
    kind: Pool
    listKind: PoolList
    plural: pools
    singular: pool
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Composes a Service and an InferencePool on each matching cluster, and reports where model servers are Ready.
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
            specFrom:
              type: array
              description: "Where the XR holds the spec. Later paths win. Default: [spec]."
              minItems: 1
              maxItems: 8
              items:
                type: string
                maxLength: 512
            clusters:
              type: object
              description: "The kind of XR that stands for a cluster. Default: InferenceCluster."
              required:
                - apiVersion
                - kind
              properties:
                apiVersion:
                  type: string
                  description: Its group and version.
                  minLength: 1
                  maxLength: 253
                kind:
                  type: string
                  description: Its kind.
                  minLength: 1
                  maxLength: 253
            controllerNames:
              type: array
              description: "The Gateway controllers whose route status counts. Default: Envoy Gateway's."
              minItems: 1
              maxItems: 8
              items:
                type: string
                minLength: 1
                maxLength: 253
            reportStates:
              type: boolean
              description: Has no effect. The step writes each status field that the XRD has.
            clusterSetFrom:
              type: integer
              description: "A pool that matches this many clusters composes a ClusterSet, and reads them from it. Default: none does."
              minimum: 1
