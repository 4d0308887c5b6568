# The chart is installed, and its Gateway has an address.
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  name: east-chart
  namespace: default
  annotations: { crossplane.io/composition-resource-name: chart }
status:
  conditions: [{ type: Ready, status: 'True' }]
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: east-address-source
  namespace: default
  annotations: { crossplane.io/composition-resource-name: address-source }
status:
  conditions: [{ type: Ready, status: 'True' }]
  atProvider:
    manifest:
      metadata: { name: public, namespace: edge }
      spec:
        gatewayClassName: envoy
        listeners: [{ name: http, port: 80, protocol: HTTP }]
      status:
        addresses: [{ type: IPAddress, value: 203.0.113.10 }]
        conditions:
          - { type: Accepted, status: 'True', reason: Accepted }
          - { type: Programmed, status: 'True', reason: Programmed }
