# The namespace, the InferencePool and the Service exist on gpu-east. A model server and the picker are Ready.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: llama-namespace-gpu-east-9308c2ab
  namespace: default
  annotations: { crossplane.io/composition-resource-name: namespace-gpu-east }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: llama-pool-gpu-east-9f88e860
  namespace: default
  annotations: { crossplane.io/composition-resource-name: pool-gpu-east }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: llama-headless-service-gpu-east-e8153f9c
  namespace: default
  annotations: { crossplane.io/composition-resource-name: headless-service-gpu-east }
status:
  conditions: [ { type: Ready, status: 'True' } ]
  atProvider:
    manifest:
      metadata: { name: pool-llama-d67ec93c, namespace: default }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: llama-servers-observer-gpu-east-5740f54a
  namespace: default
  annotations: { crossplane.io/composition-resource-name: servers-observer-gpu-east }
spec:
  managementPolicies: [ Observe ]
  forProvider:
    manifest: { apiVersion: v1, kind: Endpoints, metadata: { name: pool-llama-d67ec93c, namespace: default } }
status:
  conditions: [ { type: Ready, status: 'True' }, { type: Synced, status: 'True' } ]
  atProvider:
    manifest:
      metadata: { name: pool-llama-d67ec93c, namespace: default }
      subsets: [ { addresses: [ { ip: 10.0.1.7 } ] } ]
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: llama-picker-observer-gpu-east-891ebf53
  namespace: default
  annotations: { crossplane.io/composition-resource-name: picker-observer-gpu-east }
spec:
  managementPolicies: [ Observe ]
  forProvider:
    manifest: { apiVersion: v1, kind: Endpoints, metadata: { name: llama-picker, namespace: default } }
status:
  conditions: [ { type: Ready, status: 'True' }, { type: Synced, status: 'True' } ]
  atProvider:
    manifest:
      metadata: { name: llama-picker, namespace: default }
      subsets: [ { addresses: [ { ip: 10.0.1.8 } ] } ]
