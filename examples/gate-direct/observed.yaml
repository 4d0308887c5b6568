# The Gateway and the Service have an address, and the Ingress has none yet.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: east-gateway
  namespace: default
  annotations: { crossplane.io/composition-resource-name: gateway }
spec:
  gatewayClassName: envoy
  listeners: [{ name: http, port: 80, protocol: HTTP }]
status:
  addresses: [{ type: IPAddress, value: 203.0.113.10 }]
  conditions:
    - { type: Accepted, status: 'True', reason: Accepted }
    - { type: Programmed, status: 'True', reason: Programmed }
---
apiVersion: v1
kind: Service
metadata:
  name: east-service
  namespace: default
  annotations: { crossplane.io/composition-resource-name: service }
spec:
  type: LoadBalancer
  selector: { app: vllm }
  ports: [{ name: http, port: 8000 }]
status: { loadBalancer: { ingress: [{ ip: 203.0.113.20 }] } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: east-ingress
  namespace: default
  annotations: { crossplane.io/composition-resource-name: ingress }
spec: { ingressClassName: alb }
status: { loadBalancer: {} }
