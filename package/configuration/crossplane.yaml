apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: configuration-serving-stack
  annotations:
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: InferenceCluster, ServingStack, ServingPool, ModelRoute, ModelService, ApiKey and ClusterSet, with their Compositions.
    meta.crossplane.io/readme: |
      Needs provider-kubernetes and provider-helm. They are not dependencies, because a control plane that
      has them from another registry would get a second copy that competes for the same CRDs.
spec:
  crossplane:
    version: '>=v2.4.0'
  dependsOn:
    # `npm run package` fills in the repository and the version.
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: registry.example.com/function-serving-stack
      version: v0.0.0
