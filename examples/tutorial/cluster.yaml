# For the control plane. docs/tutorial.md puts your own address in place of MY_IP.
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: gpu-east
spec:
  # Holds the Secret, and the ServingStack that this composes.
  namespace: default
  secrets:
    - { type: Kubeconfig, name: workload, key: kubeconfig }
  gateway:
    service:
      # Without this, only clients on the cluster's private network could connect.
      loadBalancerSourceRanges: [MY_IP/32]
