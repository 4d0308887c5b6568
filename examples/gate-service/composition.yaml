apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: model-service
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1
    kind: ModelService
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: service
            base:
              apiVersion: kubernetes.m.crossplane.io/v1alpha1
              kind: Object
              spec:
                providerConfigRef: { kind: ClusterProviderConfig }
                forProvider:
                  manifest:
                    apiVersion: v1
                    kind: Service
                    metadata: { name: models, namespace: ml }
                    spec:
                      type: LoadBalancer
                      selector: { app: vllm }
                      ports: [{ name: http, port: 8000 }]
            patches:
              - { type: FromCompositeFieldPath, fromFieldPath: spec.cluster, toFieldPath: spec.providerConfigRef.name }

    - step: gate
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Gate
        resource: service
        status:
          address: status.gateway.address
          url: status.gateway.url
