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
---
# Its load balancer has not answered.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata: { name: gpu-west }
status:
  providerConfigRef: { name: gpu-west }
  stackRef: { apiVersion: inference.fn.crossplane.io/v1alpha1, kind: ServingStack, name: gpu-west, namespace: default }
  gateway: { name: inference-gateway, namespace: serving-system }
  conditions:
    - { type: Schedulable, status: 'False', reason: AddressNotAssigned, message: The Gateway has no usable address. }
    - { type: GatewayReady, status: 'False', reason: AddressNotAssigned }
    - { type: ComponentsReady, status: 'True', reason: Available }
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingPool
metadata: { name: llama, namespace: default }
status:
  observedGeneration: 1
  clusters:
    - { name: gpu-east, ready: true, state: Serving }
    - { name: gpu-west, ready: true, state: NotRouted }
