# Generated from src/api by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clustersets.servingstack.fn.crossplane.io
spec:
  group: servingstack.fn.crossplane.io
  names:
    categories:
      - crossplane
    kind: ClusterSet
    listKind: ClusterSetList
    plural: clustersets
    singular: clusterset
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Publishes what a pool needs to know of each matching cluster.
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
