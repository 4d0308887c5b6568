apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: model-host
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1
    kind: ModelHost
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: ingress
            base:
              apiVersion: kubernetes.m.crossplane.io/v1alpha1
              kind: Object
              spec:
                providerConfigRef: { kind: ClusterProviderConfig }
                forProvider:
                  manifest:
                    apiVersion: networking.k8s.io/v1
                    kind: Ingress
                    metadata: { name: models, namespace: ml }
                    spec:
                      ingressClassName: alb
                      tls: [{ hosts: [models.example.com], secretName: models-tls }]
                      rules:
                        - host: models.example.com
                          http:
                            paths:
                              - { path: /, pathType: Prefix, backend: { service: { name: vllm, port: { number: 8000 } } } }
            patches:
              - { type: FromCompositeFieldPath, fromFieldPath: spec.cluster, toFieldPath: spec.providerConfigRef.name }

    - step: gate
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Gate
        resource: ingress
        status:
          address: status.gateway.address
          url: status.gateway.url
