apiVersion: modelplane.ai/v1alpha1
kind: InferenceCluster
metadata:
  name: east
spec:
  cluster:
    source: Existing
    existing: { secretRef: { name: workload } }
