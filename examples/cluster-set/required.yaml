apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata: { name: gpu-east }
status:
  providerConfigRef: { name: gpu-east }
  stackRef: { apiVersion: inference.fn.crossplane.io/v1alpha1, kind: ServingStack, name: gpu-east, namespace: default }
  gateway: { name: inference-gateway, namespace: serving-system, address: 203.0.113.10, url: 'http://203.0.113.10' }
  conditions:
    - { type: Schedulable, status: 'True', reason: Available }
    - { type: GatewayReady, status: 'True', reason: Available }
    - { type: ComponentsReady, status: 'True', reason: Available }
