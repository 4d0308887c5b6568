apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: modelplane-on-stack
spec:
  compositeTypeRef:
    apiVersion: infrastructure.modelplane.ai/v1alpha1
    kind: ServingStack
  mode: Pipeline
  pipeline:
    - step: stack
      functionRef:
        name: function-serving-stack
      input:
        apiVersion: servingstack.fn.crossplane.io/v1alpha1
        kind: Stack
        # Whatever your version of Modelplane has installed stays, even if no component below claims it.
        keepUnclaimed: true
        # New clusters get Modelplane's name for their provider configs, so that they can be moved to its Composition.
        providerConfigSuffix: cluster
        # Modelplane's Usages stay, and find their resources by these labels.
        keep: [usage-*]
        keyLabels: [modelplane.ai/usage-consumer, modelplane.ai/resource]
        defaults:
          gateway:
            namespace: modelplane-system
            # Modelplane leaves this to Envoy Gateway, which runs one.
            replicas: 1
            # Modelplane's own gateway calls each cluster over the internet. Narrow this to its addresses if you can.
            service:
              loadBalancerSourceRanges: [0.0.0.0/0]
        components:
          - name: cert-manager
            chart: cert-manager
            releaseName: mp-cert-manager
            repository: https://charts.jetstack.io
            defaultVersion: v1.21.4
            values:
              crds: { enabled: true, keep: true }

          # Gives the keys gaie-crd-<name of the CRD>.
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
            releaseName: mp-gateway-helm
            dependsOn: [cert-manager, gaie-crd, envoy-gateway-rbac]
            # The version that AI Gateway v1.3 is built on.
            defaultVersion: v1.10.0
            values:
              config:
                envoyGateway:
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
            releaseName: mp-ai-gateway-crds-helm
            repository: oci://docker.io/envoyproxy
            defaultVersion: v1.3.0
            namespace: envoy-ai-gateway-system
            orphan: true

          - name: ai-gateway
            dependsOn: [ai-gateway-crds, cert-manager, envoy-gateway]
            chart: ai-gateway-helm
            releaseName: mp-ai-gateway-helm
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

          - name: gateway
            dependsOn: [ai-gateway]

          - name: prometheus
            required: false
            # Its node exporter runs on every node.
            wait: false
            chart: kube-prometheus-stack
            releaseName: mp-kube-prometheus-stack
            repository: https://prometheus-community.github.io/helm-charts
            defaultVersion: 93.6.1
            namespace: monitoring
            values:
              # Names Prometheus's Service and its other resources.
              fullnameOverride: prometheus
              grafana: { enabled: false }
              alertmanager: { enabled: false }
              prometheus:
                prometheusSpec:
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
                      - { port: metrics, path: /stats/prometheus }

          - name: leader-worker-set
            chart: lws
            releaseName: mp-lws
            repository: oci://registry.k8s.io/lws/charts
            defaultVersion: v0.10.0
            namespace: lws-system

          - name: node-feature-discovery
            # It runs a pod on every node, and one broken node must not hold the cluster back.
            wait: false
            chart: node-feature-discovery
            releaseName: mp-node-feature-discovery
            repository: oci://registry.k8s.io/nfd/charts
            defaultVersion: 0.20.1
            values:
              worker:
                tolerations:
                  - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }

          # Apart from the quota, which keeps its key only as the one manifest of its component.
          - name: dra-driver-namespace
            # It is new to an installed stack, which must stay Ready through the switch.
            required: false
            manifests:
              - { apiVersion: v1, kind: Namespace, metadata: { name: dra-driver-nvidia-gpu } }

          - name: dra-driver-critical-pods-quota
            dependsOn: [dra-driver-namespace]
            manifests:
              - apiVersion: v1
                kind: ResourceQuota
                metadata: { name: allow-critical-pods, namespace: dra-driver-nvidia-gpu }
                spec:
                  hard: { pods: '5000' }
                  scopeSelector:
                    matchExpressions:
                      - scopeName: PriorityClass
                        operator: In
                        values: [system-node-critical, system-cluster-critical]

          - name: dra-driver
            dependsOn: [node-feature-discovery, dra-driver-critical-pods-quota]
            # Its pod never turns ready on a GPU node that has no driver.
            wait: false
            chart: dra-driver-nvidia-gpu
            releaseName: mp-dra-driver-nvidia-gpu
            repository: oci://registry.k8s.io/dra-driver-nvidia/charts
            defaultVersion: 0.5.1
            versionKey: nvidiaDraDriver
            namespace: dra-driver-nvidia-gpu
            values:
              gpuResourcesEnabledOverride: true
              resources:
                computeDomains: { enabled: false }
            valuesFrom:
              - { fromFieldPath: spec.nvidiaDriverRoot, toFieldPath: nvidiaDriverRoot, unless: / }
