# All that a GPU inference cluster needs. defaultVersion and defaultValues are for new clusters: an installed one keeps what it has.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: serving-stack-full
spec:
  compositeTypeRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ServingStack
  mode: Pipeline
  pipeline:
    - step: stack
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Stack
        status:
          address: status.gateway.address
          addresses: status.gateway.addresses
          url: status.gateway.url
          listeners: status.gateway.listeners
          name: status.gateway.name
          namespace: status.gateway.namespace
          exposure: status.gateway.exposure
          charts: status.charts
          observedGeneration: status.observedGeneration
          tenants: status.tenants
        defaults:
          gateway:
            readiness:
              require: Programmed
        components:
          - name: cert-manager
            chart: cert-manager
            repository: https://charts.jetstack.io
            defaultVersion: v1.21.4
            values:
              crds:
                enabled: true
                # Or an uninstall would delete every Certificate.
                keep: true

          # The Inference Extension has no chart for its CRDs, so they come from a ConfigMap that you create.
          - name: gaie-crd
            manifestsFrom:
              configMapRef:
                name: inference-extension-crds

          # Envoy Gateway turns ready only once it may list InferencePools. AI Gateway's chart grants that too, but
          # is installed after it.
          - name: envoy-gateway-rbac
            # Only envoy-gateway waits for it, so adding it does not disturb a cluster that is installed.
            required: false
            manifests:
              - apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: { name: envoy-gateway-inference-pools }
                rules:
                  - apiGroups: [inference.networking.k8s.io]
                    resources: [inferencepools]
                    verbs: [get, list, watch]
              - apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: { name: envoy-gateway-reads-inference-pools }
                roleRef:
                  apiGroup: rbac.authorization.k8s.io
                  kind: ClusterRole
                  name: envoy-gateway-inference-pools
                subjects:
                  - { kind: ServiceAccount, name: envoy-gateway, namespace: envoy-gateway-system }

          - name: envoy-gateway
            # It needs the InferencePool CRD at start-up, and an HTTPS listener needs its certificate.
            dependsOn: [cert-manager, gaie-crd, envoy-gateway-rbac]
            # The version that AI Gateway v1.3 is built on.
            defaultVersion: v1.10.0
            values:
              config:
                envoyGateway:
                  # An InferencePool backend resolves only with the Backend API on, the kind listed, and
                  # the AI Gateway controller there to translate it.
                  extensionApis:
                    enableBackend: true
                  extensionManager:
                    backendResources:
                      - { group: inference.networking.k8s.io, version: v1, kind: InferencePool }
                    service:
                      fqdn:
                        hostname: ai-gateway-controller.envoy-ai-gateway-system.svc.cluster.local
                        port: 1063
                    hooks:
                      xdsTranslator:
                        post: [Translation, Cluster, Route]
                        translation:
                          listener: { includeAll: true }
                          route: { includeAll: true }
                          cluster: { includeAll: true }
                          secret: { includeAll: true }

          - name: ai-gateway-crds
            chart: ai-gateway-crds-helm
            repository: oci://docker.io/envoyproxy
            defaultVersion: v1.3.0
            namespace: envoy-ai-gateway-system
            # Its CRDs are templates, which an uninstall would delete.
            orphan: true

          - name: ai-gateway
            dependsOn: [ai-gateway-crds, cert-manager, envoy-gateway]
            chart: ai-gateway-helm
            repository: oci://docker.io/envoyproxy
            defaultVersion: v1.3.0
            namespace: envoy-ai-gateway-system
            values:
              controller:
                mutatingWebhook:
                  # The chart's own certificate is never renewed, and once it has expired no proxy pod can start.
                  certManager: { enable: true }
                  # Not the name of the chart's own Secret, so that an installed controller restarts with the new one.
                  tlsCertSecretName: ai-gateway-webhook-certificate

          # Envoy Gateway cannot program a Gateway while its extension server is away.
          - name: gateway
            dependsOn: [ai-gateway]

          - name: prometheus
            required: false
            # Its node exporter runs on every node.
            wait: false
            chart: kube-prometheus-stack
            repository: https://prometheus-community.github.io/helm-charts
            defaultVersion: 93.6.1
            namespace: monitoring
            values:
              grafana: { enabled: false }
              alertmanager: { enabled: false }
              prometheus:
                prometheusSpec:
                  # By default it takes only the monitors that carry its own release's label.
                  podMonitorSelectorNilUsesHelmValues: false
                  podMonitorNamespaceSelector: {}
                additionalPodMonitors:
                  - name: envoy-proxies
                    namespaceSelector: { any: true }
                    selector:
                      matchLabels:
                        app.kubernetes.io/managed-by: envoy-gateway
                        app.kubernetes.io/component: proxy
                    podMetricsEndpoints:
                      # The proxy's name for port 19001.
                      - { port: metrics, path: /stats/prometheus }

          - name: leader-worker-set
            chart: lws
            repository: oci://registry.k8s.io/lws/charts
            defaultVersion: v0.10.0
            namespace: lws-system

          - name: node-feature-discovery
            # It runs a pod on every node, and one broken node must not hold the cluster back.
            wait: false
            chart: node-feature-discovery
            repository: oci://registry.k8s.io/nfd/charts
            defaultVersion: 0.20.1
            values:
              worker:
                # Without this it never runs on a tainted GPU node, and the GPUs silently never appear.
                tolerations:
                  - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }

          # GKE admits the driver's critical pods only in a namespace with such a quota.
          - name: dra-driver-critical-pods-quota
            manifests:
              - apiVersion: v1
                kind: Namespace
                metadata: { name: dra-driver-nvidia-gpu }
              - apiVersion: v1
                kind: ResourceQuota
                metadata: { name: critical-pods, namespace: dra-driver-nvidia-gpu }
                spec:
                  hard: { pods: '5000' }
                  scopeSelector:
                    matchExpressions:
                      - scopeName: PriorityClass
                        operator: In
                        values: [system-node-critical, system-cluster-critical]

          - name: dra-driver
            # It runs only on nodes that Node Feature Discovery has labelled.
            dependsOn: [node-feature-discovery, dra-driver-critical-pods-quota]
            # Its pod never turns ready on a GPU node that has no driver.
            wait: false
            chart: dra-driver-nvidia-gpu
            repository: oci://registry.k8s.io/dra-driver-nvidia/charts
            defaultVersion: 0.5.1
            versionKey: nvidiaDraDriver
            namespace: dra-driver-nvidia-gpu
            # On GKE, also set nvidiaDriverRoot to /home/kubernetes/bin/nvidia, under the XR's components.
            defaultValues:
              # Beside NVIDIA's device plugin, the driver could give out a GPU that is in use. So a node must opt in.
              kubeletPlugin:
                nodeSelector: { nvidia.com/dra-kubelet-plugin: 'true' }
            values:
              # Tells the chart that the device plugin is not on the driver's nodes.
              gpuResourcesEnabledOverride: true
              resources:
                computeDomains: { enabled: false }
