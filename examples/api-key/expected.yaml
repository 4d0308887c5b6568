---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ApiKey
metadata:
  name: web-app
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: v1
      kind: Secret
      name: web-app
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: gpu-west cannot be reached, and does not accept it for route chat.
    reason: WaitingForEndpoints
    status: "False"
    type: KeyReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
  digest: 9e6380e33b185032c805f7232321d8cf
  routes:
  - chat
  secretName: web-app
---
apiVersion: v1
data:
  OPENAI_API_KEY: c2std2ViLWFwcF8wMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAw
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: key-secret
    servingstack.fn.crossplane.io/api-key: default/web-app
  labels:
    crossplane.io/composite: web-app
  name: web-app
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ApiKey
    name: web-app
    uid: 799843d9-ae8d-5592-9fdb-a9fd9972efc6
