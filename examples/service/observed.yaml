# All that the HTTPRoutes need is on the front door.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-namespace-gpu-east, namespace: default, annotations: { crossplane.io/composition-resource-name: namespace-gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-door-filter-wrong-key, namespace: default, annotations: { crossplane.io/composition-resource-name: door-filter-wrong-key_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-door-filter-no-model, namespace: default, annotations: { crossplane.io/composition-resource-name: door-filter-no-model_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-door-filter-unavailable, namespace: default, annotations: { crossplane.io/composition-resource-name: door-filter-unavailable_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-door-filter-healthy, namespace: default, annotations: { crossplane.io/composition-resource-name: door-filter-healthy_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-door-filter-host, namespace: default, annotations: { crossplane.io/composition-resource-name: door-filter-host_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-model-list-all, namespace: default, annotations: { crossplane.io/composition-resource-name: model-list-all_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-model-policy-chat, namespace: default, annotations: { crossplane.io/composition-resource-name: model-policy-chat_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-hop-backend-gpu-east-8eb5f000, namespace: default, annotations: { crossplane.io/composition-resource-name: hop-backend-gpu-east-8eb5f000_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: { name: models-hop-backend-gpu-west-ddcdb5b3, namespace: default, annotations: { crossplane.io/composition-resource-name: hop-backend-gpu-west-ddcdb5b3_gpu-east } }
status: { conditions: [ { type: Ready, status: 'True' } ] }
