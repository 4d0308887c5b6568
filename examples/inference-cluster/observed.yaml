# The ServingStack, once its Gateway has an address.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingStack
metadata:
  name: gpu-east-serving-stack
  namespace: default
  annotations:
    crossplane.io/composition-resource-name: serving-stack
status:
  gateway:
    name: inference-gateway
    namespace: serving-system
    address: 203.0.113.10
    addresses: [{ type: IPAddress, value: 203.0.113.10 }]
    url: http://203.0.113.10
  conditions:
    - { type: Synced, status: 'True', reason: ReconcileSuccess }
    - { type: Ready, status: 'True', reason: Available }
    - { type: GatewayReady, status: 'True', reason: Available, message: The Gateway has an address and passes its gate. }
    - { type: ComponentsReady, status: 'True', reason: Available, message: All required components are ready. }
    - { type: ProxyReady, status: 'True', reason: Available, message: The Gateway has a proxy. }
