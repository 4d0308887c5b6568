apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata: { name: gpu-east, labels: { region: east } }
status:
  providerConfigRef: { name: gpu-east }
  gateway: { name: inference-gateway, namespace: serving-system, address: 10.20.0.10, url: 'http://10.20.0.10' }
  tenants: { apiKeys: { ready: true }, frontDoor: { ready: true } }
  conditions:
    - { type: GatewayReady, status: 'True', reason: Available }
    - { type: ComponentsReady, status: 'True', reason: Available }
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata: { name: gpu-west, labels: { region: west } }
status:
  tenants: { apiKeys: { ready: true } }
  conditions: [ { type: GatewayReady, status: 'True', reason: Available } ]
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelRoute
metadata: { name: chat, namespace: default }
spec: { modelName: meta-llama/Llama-3.1-8B-Instruct, poolRef: { name: llama }, replicas: 2, access: Key }
status:
  endpoints:
    - { cluster: gpu-east, ready: true, state: Serving, address: 10.20.0.10, url: 'http://10.20.0.10/default/chat/v1' }
    - { cluster: gpu-west, ready: true, state: Serving, address: 10.30.0.10, url: 'http://10.30.0.10/default/chat/v1' }
  conditions: [ { type: Serving, status: 'True', reason: Serving } ]
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ApiKey
metadata: { name: web-app, namespace: default }
status: { digest: 0123456789abcdef0123456789abcdef, routes: [ '*' ] }
