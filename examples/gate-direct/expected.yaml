---
apiVersion: platform.example.org/v1
kind: LocalEdge
metadata:
  name: east
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      name: east-gateway
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      name: east-ingress
    - apiVersion: v1
      kind: Service
      name: east-service
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Gateway has an address and passes its gate.
    reason: Available
    status: "True"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Service has an address and passes its gate.
    reason: Available
    status: "True"
    type: ServiceGatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Ingress has no usable address. Check its events, and that IngressClass
      alb exists and its controller runs.
    reason: AddressNotAssigned
    status: "False"
    type: IngressGatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
  gateway:
    address: 203.0.113.10
    url: http://203.0.113.10
  service:
    address: 203.0.113.20
    url: http://203.0.113.20:8000
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway
  labels:
    crossplane.io/composite: east
  name: east-gateway
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: LocalEdge
    name: east
    uid: 915b6e0a-a9f2-5628-a90d-0b84e6a2b1d2
spec:
  gatewayClassName: envoy
  listeners:
  - name: http
    port: 80
    protocol: HTTP
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    crossplane.io/composition-resource-name: ingress
  labels:
    crossplane.io/composite: east
  name: east-ingress
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: LocalEdge
    name: east
    uid: 915b6e0a-a9f2-5628-a90d-0b84e6a2b1d2
spec:
  ingressClassName: alb
  rules:
  - host: models.example.com
    http:
      paths:
      - backend:
          service:
            name: vllm
            port:
              number: 8000
        path: /
        pathType: Prefix
  tls:
  - hosts:
    - models.example.com
    secretName: models-tls
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: service
  labels:
    crossplane.io/composite: east
  name: east-service
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: LocalEdge
    name: east
    uid: 915b6e0a-a9f2-5628-a90d-0b84e6a2b1d2
spec:
  ports:
  - name: http
    port: 8000
  selector:
    app: vllm
  type: LoadBalancer
