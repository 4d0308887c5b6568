# The Ingress controller has answered.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  name: east-ingress
  namespace: default
  annotations: { crossplane.io/composition-resource-name: ingress }
status:
  conditions: [{ type: Ready, status: 'True' }]
  atProvider:
    manifest:
      metadata: { name: models, namespace: ml }
      spec:
        ingressClassName: alb
        tls: [{ hosts: [models.example.com], secretName: models-tls }]
        rules:
          - host: models.example.com
      status: { loadBalancer: { ingress: [{ hostname: lb-1.elb.example.com }] } }
