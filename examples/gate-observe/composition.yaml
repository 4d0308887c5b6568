apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: chart-edge
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1
    kind: ChartEdge
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: chart
            base:
              apiVersion: helm.m.crossplane.io/v1beta1
              kind: Release
              spec:
                providerConfigRef: { kind: ClusterProviderConfig }
                forProvider:
                  namespace: edge
                  chart: { name: edge, repository: https://charts.example.com, version: 1.0.0 }
            patches:
              - { type: FromCompositeFieldPath, fromFieldPath: spec.cluster, toFieldPath: spec.providerConfigRef.name }

    - step: gate
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Gate
        observe:
          apiVersion: gateway.networking.k8s.io/v1
          kind: Gateway
          name: public
          namespace: edge
          dependsOn: [chart]
        status:
          address: status.gateway.address
          url: status.gateway.url
