rule_files: [../../examples/operations/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - { series: 'inferencecluster_created{name="healthy"}', values: 1x30 }
      - { series: 'inferencecluster_condition{name="healthy", type="Schedulable", reason="Available"}', values: 1x30 }
      # It stays Schedulable while it has no proxy, from minute 10 to minute 20.
      - { series: 'inferencecluster_condition{name="healthy", type="ProxyReady", reason="Available"}', values: 1x9 stale _x9 1x10 }
      - { series: 'inferencecluster_condition{name="healthy", type="ProxyReady", reason="NoProxy"}', values: _x10 0x9 stale }
      - { series: 'inferencecluster_created{name="cordoned"}', values: 1x30 }
      - { series: 'inferencecluster_condition{name="cordoned", type="Schedulable", reason="Cordoned"}', values: 0x30 }
      - { series: 'inferencecluster_created{name="silent"}', values: 1x30 }
      # Its reason changes after 10 minutes, and it recovers after 20.
      - { series: 'inferencecluster_created{name="stuck"}', values: 1x30 }
      - { series: 'inferencecluster_condition{name="stuck", type="Synced", reason="ReconcileSuccess"}', values: 1x30 }
      - { series: 'inferencecluster_condition{name="stuck", type="Schedulable", reason="WaitingForController"}', values: 0x9 stale }
      - { series: 'inferencecluster_condition{name="stuck", type="Schedulable", reason="AddressNotAssigned"}', values: _x10 0x9 stale }
      - { series: 'inferencecluster_condition{name="stuck", type="Schedulable", reason="Available"}', values: _x20 1x10 }
    alert_rule_test:
      - { eval_time: 14m, alertname: InferenceClusterUnschedulable, exp_alerts: [] }
      - eval_time: 16m
        alertname: InferenceClusterUnschedulable
        exp_alerts:
          - exp_labels: { name: stuck, severity: warning }
            exp_annotations:
              summary: InferenceCluster stuck has been unschedulable for 15 minutes.
              reason: AddressNotAssigned
          - &silent
            exp_labels: { name: silent, severity: warning }
            exp_annotations:
              summary: InferenceCluster silent has been unschedulable for 15 minutes.
              reason: NoStatus
      - { eval_time: 21m, alertname: InferenceClusterUnschedulable, exp_alerts: [*silent] }
      - { eval_time: 14m, alertname: InferenceClusterHasNoProxy, exp_alerts: [] }
      - eval_time: 16m
        alertname: InferenceClusterHasNoProxy
        exp_alerts:
          - exp_labels: { name: healthy, severity: warning }
            exp_annotations:
              summary: InferenceCluster healthy has had no proxy pod for 5 minutes, and answers no request.
      - { eval_time: 21m, alertname: InferenceClusterHasNoProxy, exp_alerts: [] }
  - interval: 1m
    input_series:
      - { series: 'modelroute_created{namespace="other", name="llama"}', values: 0x70 }
      - { series: 'modelroute_condition{namespace="other", name="llama", type="Serving", reason="Serving"}', values: 1x70 }
      - { series: 'modelroute_created{namespace="ml", name="parked"}', values: 0x70 }
      - { series: 'modelroute_replicas{namespace="ml", name="parked"}', values: 0x70 }
      # Created after 25 minutes, and it never gets a status.
      - { series: 'modelroute_created{namespace="ml", name="new"}', values: _x25 1500x45 }
      # It stops serving after 40 minutes, changes its reason, and serves again after 50.
      - { series: 'modelroute_created{namespace="ml", name="llama"}', values: 0x70 }
      - { series: 'modelroute_replicas{namespace="ml", name="llama"}', values: 2x70 }
      - { series: 'modelroute_condition{namespace="ml", name="llama", type="Ready", reason="Available"}', values: 1x70 }
      - { series: 'modelroute_condition{namespace="ml", name="llama", type="Serving", reason="Serving"}', values: 1x39 stale _x9 1x20 }
      - { series: 'modelroute_condition{namespace="ml", name="llama", type="Serving", reason="Unknown"}', values: _x40 0x2 stale }
      - { series: 'modelroute_condition{namespace="ml", name="llama", type="Serving", reason="NoServers"}', values: _x43 0x6 stale }
    alert_rule_test:
      - { eval_time: 44m, alertname: ModelRouteNotServing, exp_alerts: [] }
      - eval_time: 46m
        alertname: ModelRouteNotServing
        exp_alerts:
          - exp_labels: { namespace: ml, name: llama, severity: critical }
            exp_annotations:
              summary: ModelRoute ml/llama has had no endpoint that serves for 5 minutes.
              reason: NoServers
      - { eval_time: 51m, alertname: ModelRouteNotServing, exp_alerts: [] }
      - eval_time: 62m
        alertname: ModelRouteNotServing
        exp_alerts:
          - exp_labels: { namespace: ml, name: new, severity: critical }
            exp_annotations:
              summary: ModelRoute ml/new has had no endpoint that serves for 5 minutes.
              reason: NoStatus
  - interval: 1m
    input_series:
      - { series: 'inferencecluster_created{name="east"}', values: 1x50 }
      # The provider works for 10 minutes, hangs for 10, restarts and works for 10, and then its pod is gone until after the last cluster.
      - { series: 'controller_runtime_reconcile_total{controller="managed/object.kubernetes.m.crossplane.io", result="requeue_after"}', values: 0+12x10 120x9 5+12x9 stale }
      - { series: 'controller_runtime_reconcile_total{controller="managed/release.helm.m.crossplane.io"}', values: 0+1x70 }
    alert_rule_test:
      - { eval_time: 10m, alertname: ProviderKubernetesStopped, exp_alerts: [] }
      - eval_time: 16m
        alertname: ProviderKubernetesStopped
        exp_alerts: &stopped
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: provider-kubernetes has stopped reconciling Objects, so addresses and the states of routes are frozen.
      - { eval_time: 25m, alertname: ProviderKubernetesStopped, exp_alerts: [] }
      - { eval_time: 37m, alertname: ProviderKubernetesStopped, exp_alerts: *stopped }
      - { eval_time: 60m, alertname: ProviderKubernetesStopped, exp_alerts: [] }
  - interval: 1m
    input_series:
      # It has no front door from minute 40 to minute 50.
      - { series: 'modelservice_created{namespace="ml", name="chat"}', values: 0x70 }
      - { series: 'modelservice_condition{namespace="ml", name="chat", type="Serving", reason="Serving"}', values: 1x39 stale _x9 1x20 }
      - { series: 'modelservice_condition{namespace="ml", name="chat", type="Serving", reason="NotRouted"}', values: _x40 0x9 stale }
      - { series: 'modelservice_created{namespace="ml", name="new"}', values: _x25 1500x45 }
      # A route and a service of one name hold up a revocation, the service only for three minutes.
      - { series: 'modelroute_condition{customresource_kind="ModelRoute", namespace="ml", name="chat", type="KeysApplied", reason="RevocationPending"}', values: _x10 0x9 stale }
      - { series: 'modelservice_condition{customresource_kind="ModelService", namespace="ml", name="chat", type="KeysApplied", reason="RevocationPending"}', values: _x10 0x2 stale _x16 0x9 stale }
      - { series: 'modelroute_condition{customresource_kind="ModelRoute", namespace="ml", name="new", type="KeysApplied", reason="WaitingForEndpoints"}', values: 0x70 }
      - { series: 'apikey_condition{namespace="ml", name="web-app", type="KeyReady", reason="SecretLost"}', values: 0x19 stale }
      - { series: 'apikey_condition{namespace="ml", name="batch", type="KeyReady", reason="WaitingForEndpoints"}', values: 0x70 }
    alert_rule_test:
      - { eval_time: 44m, alertname: ModelServiceNotServing, exp_alerts: [] }
      - eval_time: 46m
        alertname: ModelServiceNotServing
        exp_alerts:
          - exp_labels: { namespace: ml, name: chat, severity: critical }
            exp_annotations:
              summary: ModelService ml/chat has had no front door that serves for 5 minutes.
              reason: NotRouted
      - { eval_time: 51m, alertname: ModelServiceNotServing, exp_alerts: [] }
      - eval_time: 16m
        alertname: RevokedKeyStillAccepted
        exp_alerts:
          - exp_labels: { customresource_kind: ModelRoute, namespace: ml, name: chat, severity: critical }
            exp_annotations:
              summary: ModelRoute ml/chat has accepted a revoked key for 5 minutes.
      - { eval_time: 21m, alertname: RevokedKeyStillAccepted, exp_alerts: [] }
      - eval_time: 36m
        alertname: RevokedKeyStillAccepted
        exp_alerts:
          - exp_labels: { customresource_kind: ModelService, namespace: ml, name: chat, severity: critical }
            exp_annotations:
              summary: ModelService ml/chat has accepted a revoked key for 5 minutes.
      - eval_time: 16m
        alertname: ApiKeyBroken
        exp_alerts:
          - exp_labels: { namespace: ml, name: web-app, reason: SecretLost, severity: warning }
            exp_annotations:
              summary: ApiKey ml/web-app has had the reason SecretLost for 15 minutes.
      - { eval_time: 21m, alertname: ApiKeyBroken, exp_alerts: [] }
