# Modelplane's ServingStack, with Gate in its Composition. Its Gateway has no address yet.
apiVersion: infrastructure.modelplane.ai/v1alpha1
kind: ServingStack
metadata:
  name: east-serving-stack
  namespace: modelplane-system
  annotations: { crossplane.io/composition-resource-name: serving-stack }
spec:
  secrets: [{ type: Kubeconfig, name: workload, key: kubeconfig }]
status:
  conditions:
    - { type: Synced, status: 'True', reason: ReconcileSuccess }
    - { type: Ready, status: 'False', reason: Creating }
    - type: GatewayReady
      status: 'False'
      reason: AddressNotAssigned
      message: >-
        The Gateway has no usable address. The controller says "AddressNotAssigned: No addresses have been assigned to
        the Gateway". Check the events of its Service, and the load balancer.
