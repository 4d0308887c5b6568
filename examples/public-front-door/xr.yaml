apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: edge
spec:
  namespace: default
  secrets:
    - { type: Kubeconfig, name: workload, key: kubeconfig }
  gateway:
    frontDoor: true
    exposure: Public
    listeners:
      - name: https
        port: 443
        protocol: HTTPS
        hostname: models.example.com
        tls:
          certificateRefs: [{ name: models-tls }]
