# For the control plane. It is gpu-east.yaml without the front door.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: gpu-west
spec:
  namespace: default
  secrets:
    - { type: Kubeconfig, name: gpu-west, key: kubeconfig }
  gateway:
    service:
      loadBalancerSourceRanges: [CLIENTS, 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 100.64.0.0/10]
      annotations:
        service.beta.kubernetes.io/aws-load-balancer-scheme: internet-facing
