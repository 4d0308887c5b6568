# The load balancer has answered.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: east-service
  namespace: default
  annotations: { crossplane.io/composition-resource-name: service }
status:
  conditions: [{ type: Ready, status: 'True' }]
  atProvider:
    manifest:
      metadata: { name: models, namespace: ml }
      spec:
        type: LoadBalancer
        selector: { app: vllm }
        ports: [{ name: http, port: 8000 }]
      status: { loadBalancer: { ingress: [{ ip: 203.0.113.10 }] } }
