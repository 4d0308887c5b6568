apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: local-edge
spec:
  compositeTypeRef:
    apiVersion: platform.example.org/v1
    kind: LocalEdge
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: gateway
            base:
              apiVersion: gateway.networking.k8s.io/v1
              kind: Gateway
              spec:
                gatewayClassName: envoy
                listeners: [{ name: http, port: 80, protocol: HTTP }]
          - name: service
            base:
              apiVersion: v1
              kind: Service
              spec:
                type: LoadBalancer
                selector: { app: vllm }
                ports: [{ name: http, port: 8000 }]
          - name: ingress
            base:
              apiVersion: networking.k8s.io/v1
              kind: Ingress
              spec:
                ingressClassName: alb
                tls: [{ hosts: [models.example.com], secretName: models-tls }]
                rules:
                  - host: models.example.com
                    http:
                      paths:
                        - { path: /, pathType: Prefix, backend: { service: { name: vllm, port: { number: 8000 } } } }

    - step: gate-gateway
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Gate
        status:
          address: status.gateway.address
          url: status.gateway.url

    - step: gate-service
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Gate
        resource: service
        conditionPrefix: Service
        status:
          address: status.service.address
          url: status.service.url

    - step: gate-ingress
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Gate
        resource: ingress
        conditionPrefix: Ingress
        status:
          address: status.ingress.address
          url: status.ingress.url
