groups:
  - name: inference-clusters
    rules:
      - alert: InferenceClusterUnschedulable
        # The reason is not a label, or each new reason would start the 15 minutes again.
        expr: |
          max by (name) (inferencecluster_created)
          unless on (name) inferencecluster_condition{type="Schedulable"} == 1
          unless on (name) inferencecluster_condition{type="Schedulable", reason=~"Cordoned|Draining"}
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: InferenceCluster {{ $labels.name }} has been unschedulable for 15 minutes.
          reason: >-
            {{ with printf `inferencecluster_condition{type="Schedulable", name=%q}` $labels.name | query }}{{ . | first | label "reason" }}{{ else }}NoStatus{{ end }}
      - alert: InferenceClusterHasNoProxy
        # Such a cluster stays Schedulable, and its routes may have failed over, so no other alert need fire.
        expr: max by (name) (inferencecluster_condition{type="ProxyReady", reason="NoProxy"}) == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: InferenceCluster {{ $labels.name }} has had no proxy pod for 5 minutes, and answers no request.
  - name: model-routes
    rules:
      - alert: ModelRouteNotServing
        # This fires for Unknown too. The route then stays Ready and may well answer, but nothing watches it.
        # A new route gets half an hour to load its model. One with replicas: 0 is not meant to serve.
        expr: |
          time() - max by (namespace, name) (modelroute_created) > 1800
          unless on (namespace, name) modelroute_condition{type="Serving"} == 1
          unless on (namespace, name) modelroute_replicas == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: ModelRoute {{ $labels.namespace }}/{{ $labels.name }} has had no endpoint that serves for 5 minutes.
          reason: >-
            {{ with printf `modelroute_condition{type="Serving", namespace=%q, name=%q}` $labels.namespace $labels.name | query }}{{ . | first | label "reason" }}{{ else }}NoStatus{{ end }}
      - alert: ProviderKubernetesStopped
        # The states then freeze, so the alert above cannot fire. Every cluster and pool is polled twice a minute by default.
        # This needs the provider's own metrics, from its port 8080.
        expr: |
          count(inferencecluster_created)
          unless on () sum(rate(controller_runtime_reconcile_total{controller="managed/object.kubernetes.m.crossplane.io"}[3m])) > 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: provider-kubernetes has stopped reconciling Objects, so addresses and the states of routes are frozen.
  - name: model-services-and-keys
    rules:
      - alert: ModelServiceNotServing
        # Its routes may serve while no front door does. A new service gets half an hour, as a route does.
        expr: |
          time() - max by (namespace, name) (modelservice_created) > 1800
          unless on (namespace, name) modelservice_condition{type="Serving"} == 1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: ModelService {{ $labels.namespace }}/{{ $labels.name }} has had no front door that serves for 5 minutes.
          reason: >-
            {{ with printf `modelservice_condition{type="Serving", namespace=%q, name=%q}` $labels.namespace $labels.name | query }}{{ . | first | label "reason" }}{{ else }}NoStatus{{ end }}
      - alert: RevokedKeyStillAccepted
        # A deleted ApiKey has no status, so the routes and services that it opened report this.
        expr: |
          max by (customresource_kind, namespace, name) (
            modelroute_condition{type="KeysApplied", reason="RevocationPending"}
            or modelservice_condition{type="KeysApplied", reason="RevocationPending"}
          ) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.customresource_kind }} {{ $labels.namespace }}/{{ $labels.name }} has accepted a revoked key for 5 minutes.'
      - alert: ApiKeyBroken
        # Waiting fixes none of these. An ApiKey that only waits for an endpoint is covered by the alerts on what it opens.
        expr: |
          max by (namespace, name, reason) (
            apikey_condition{type="KeyReady", reason=~"SecretLost|Conflict|TooManyKeys|InvalidInput"}
          ) == 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: ApiKey {{ $labels.namespace }}/{{ $labels.name }} has had the reason {{ $labels.reason }} for 15 minutes.
