apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: aws
  labels: { gpu: h100, cloud: aws }
spec:
  namespace: default
  secrets:
    - { type: Kubeconfig, name: workload, key: kubeconfig }
  gateway:
    frontDoor: true
    exposure: Public
    listeners:
      # Both clusters have this hostname, and so share the URL.
      - name: https
        port: 443
        protocol: HTTPS
        hostname: models.example.com
        tls:
          certificateRefs: [{ name: models-tls }]
