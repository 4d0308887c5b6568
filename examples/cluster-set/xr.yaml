apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ClusterSet
metadata:
  name: llama-cluster-set
  namespace: default
spec: {}
