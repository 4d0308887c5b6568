# An endpoint lists the start of the digest of each key that it accepts.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelRoute
metadata: { name: chat, namespace: default }
spec: { modelName: llama-3-8b, poolRef: { name: llama }, replicas: 2, access: Key }
status:
  endpoints:
    - { cluster: gpu-east, ready: true, state: Serving, keys: '9e6380e3' }
    - { cluster: gpu-west, ready: false, state: Unknown, keys: none }
