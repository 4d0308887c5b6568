# For the control plane. docs/tutorial.md puts the addresses of clients.txt in place of CLIENTS.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: gpu-east
spec:
  # Holds the Secret, and the ServingStack that this composes.
  namespace: default
  secrets:
    - { type: Kubeconfig, name: gpu-east, key: kubeconfig }
  gateway:
    # ModelServices get their URLs here.
    frontDoor: true
    service:
      # The private ranges are the default. A front door can call its own load balancer from one of them.
      loadBalancerSourceRanges: [CLIENTS, 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 100.64.0.0/10]
      annotations:
        # The AWS Load Balancer Controller and EKS Auto Mode need this. Other clouds ignore it.
        service.beta.kubernetes.io/aws-load-balancer-scheme: internet-facing
