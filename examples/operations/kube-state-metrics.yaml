# For --custom-resource-state-config-file. kube-state-metrics needs the right to list and watch
# inferenceclusters, modelroutes, modelservices, apikeys and customresourcedefinitions.
kind: CustomResourceStateMetrics
spec:
  resources:
    - groupVersionKind:
        group: inference.fn.crossplane.io
        version: v1alpha1
        kind: InferenceCluster
      metricNamePrefix: inferencecluster
      labelsFromPath:
        name: [metadata, name]
      metrics:
        - &created
          name: created
          help: When it was created. It has this even before it has a status.
          each:
            type: Gauge
            gauge:
              path: [metadata, creationTimestamp]
        - &condition
          name: condition
          help: 1 while a condition is True.
          each:
            type: Gauge
            gauge:
              path: [status, conditions]
              labelsFromPath:
                type: [type]
                reason: [reason]
              valueFrom: [status]
    - groupVersionKind:
        group: inference.fn.crossplane.io
        version: v1alpha1
        kind: ModelRoute
      metricNamePrefix: modelroute
      labelsFromPath: &namespaced
        namespace: [metadata, namespace]
        name: [metadata, name]
      metrics:
        - *created
        - name: replicas
          help: How many clusters the route asks for, if its spec says.
          # Most routes leave it out, which would otherwise be logged as an error.
          errorLogV: 10
          each:
            type: Gauge
            gauge:
              path: [spec, replicas]
        - *condition
    - groupVersionKind:
        group: inference.fn.crossplane.io
        version: v1alpha1
        kind: ModelService
      metricNamePrefix: modelservice
      labelsFromPath: *namespaced
      metrics: [*created, *condition]
    - groupVersionKind:
        group: inference.fn.crossplane.io
        version: v1alpha1
        kind: ApiKey
      metricNamePrefix: apikey
      labelsFromPath: *namespaced
      metrics: [*created, *condition]
