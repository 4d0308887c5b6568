# All is installed, and the load balancer has not answered.
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  name: gpu-east-envoy-gateway-71add25f
  namespace: default
  annotations: { crossplane.io/composition-resource-name: envoy-gateway }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: gpu-east-gateway-713f013f
  namespace: default
  annotations: { crossplane.io/composition-resource-name: gateway }
status:
  conditions: [ { type: Ready, status: 'False' } ]
  atProvider:
    manifest:
      metadata: { name: inference-gateway, namespace: serving-system }
      spec: { gatewayClassName: envoy, listeners: [ { name: http, port: 80, protocol: HTTP } ] }
      status:
        conditions:
          - { type: Accepted, status: 'True', reason: Accepted }
          - type: Programmed
            status: 'False'
            reason: AddressNotAssigned
            message: No addresses have been assigned to the Gateway
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: gpu-east-gateway-class-d8619736
  namespace: default
  annotations: { crossplane.io/composition-resource-name: gateway-class }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: gpu-east-gateway-namespace-64dde240
  namespace: default
  annotations: { crossplane.io/composition-resource-name: gateway-namespace }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: gpu-east-ddb991e5ce45
  namespace: default
  annotations: { crossplane.io/composition-resource-name: gateway-observer }
status:
  conditions: [ { type: Ready, status: 'True' } ]
  atProvider:
    manifest:
      metadata: { name: inference-gateway, namespace: serving-system }
      spec: { gatewayClassName: envoy, listeners: [ { name: http, port: 80, protocol: HTTP } ] }
      status:
        conditions:
          - { type: Accepted, status: 'True', reason: Accepted }
          - type: Programmed
            status: 'False'
            reason: AddressNotAssigned
            message: No addresses have been assigned to the Gateway
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: gpu-east-gateway-proxy-3f37ff4d
  namespace: default
  annotations: { crossplane.io/composition-resource-name: gateway-proxy }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: gpu-east-provider-config-helm-4834b11e
  namespace: default
  annotations: { crossplane.io/composition-resource-name: provider-config-helm }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  name: gpu-east-provider-config-kubernetes-bff24e3c
  namespace: default
  annotations: { crossplane.io/composition-resource-name: provider-config-kubernetes }
