apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ClusterList
metadata:
  name: llama-cluster-list
  namespace: default
spec: {}
