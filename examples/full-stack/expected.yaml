---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingStack
metadata:
  name: gpu-east
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      name: gpu-east-provider-config-helm-4834b11e
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-ai-gateway-36f57074
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-ai-gateway-crds-8162382d
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-cert-manager-f5cb19dd
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-dra-driver-6c06f0f3
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-envoy-gateway-71add25f
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-leader-worker-set-cc92acfd
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-node-feature-discovery-bb27c54f
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: gpu-east-prometheus-280a442b
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-ai-gateway-claim-54148af3
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-ai-gateway-crds-claim-8f54db65
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-cert-manager-claim-4b4799bc
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-cluster-uid-adbbab67
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-ddb991e5ce45
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-dra-driver-claim-79757e0b
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-dra-driver-critical-pods-quota-critical-pods-f9dcd29e
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-dra-driver-critical-pods-quota-dra-driver-nvi-55f48b28
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-envoy-gateway-claim-9e94c16c
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-envoy-gateway-rbac-envoy-gateway-inference-po-fec196ee
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-envoy-gateway-rbac-envoy-gateway-reads-infere-75da2f6e
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gaie-crd-inferencepools-inference-networking-102d1ea3
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gateway-713f013f
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gateway-class-d8619736
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gateway-namespace-64dde240
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-gateway-proxy-3f37ff4d
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-leader-worker-set-claim-e6b11f35
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-node-feature-discovery-claim-5260f151
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: gpu-east-prometheus-claim-397f809c
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ProviderConfig
      name: gpu-east-provider-config-kubernetes-bff24e3c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-ai-gateway-by-gateway-c16df0fa
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-ai-gateway-claim-by-ai-gateway-6c1bc380
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-ai-gateway-crds-claim-by-ai-gateway-cla-919d2d23
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-cert-manager-by-envoy-gateway-claim-046c13a9
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-cert-manager-claim-by-cert-manager-39f530d5
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-dra-driver-claim-by-dra-driver-ea4dfbeb
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-dra-driver-critical-pods-quota-critical-16e51af2
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-envoy-gateway-by-ai-gateway-claim-e20362d8
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-envoy-gateway-by-gateway-proxy-ff612e7a
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-envoy-gateway-claim-by-envoy-gateway-a3203644
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-envoy-gateway-rbac-envoy-gateway-infere-9b9e993d
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-envoy-gateway-rbac-envoy-gateway-reads-e92ef9ba
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-gateway-class-by-gateway-9df914fa
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-gateway-proxy-by-gateway-class-8602c952
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-leader-worker-set-claim-by-leader-worke-dfa96b05
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-node-feature-discovery-by-dra-driver-cl-62ed404a
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-node-feature-discovery-claim-by-node-fe-c324f4a7
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-prometheus-claim-by-prometheus-5d1b60a6
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-helm-by-ai-gateway-crds-be51af23
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-helm-by-cert-manager-cl-aa64855d
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-helm-by-leader-worker-s-8942b3d5
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-helm-by-node-feature-di-365a352c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-helm-by-prometheus-clai-015cc998
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-kubernetes-by-dra-drive-a939eeac
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-kubernetes-by-envoy-gat-27839e77
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-kubernetes-by-envoy-gat-402c6109
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: gpu-east-usage-provider-config-kubernetes-by-provider-8e9058a6
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Gateway has an address and passes its gate. Only clients with private
      IP addresses can connect. To let in others, list their ranges in spec.gateway.service.loadBalancerSourceRanges.
    reason: Available
    status: "True"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Failing: prometheus ("Release "prometheus" failed: context deadline
      exceeded"). Waiting for: envoy-gateway-rbac (ClusterRole.rbac.authorization.k8s.io
      envoy-gateway-inference-pools is Queued: it waits for the UID of namespace kube-system).'
    reason: Degraded
    status: "True"
    type: ComponentsReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Gateway has a proxy.
    reason: Available
    status: "True"
    type: ProxyReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  gateway:
    address: 203.0.113.10
    addresses:
    - type: IPAddress
      value: 203.0.113.10
    exposure: Private
    name: inference-gateway
    namespace: serving-system
    url: http://203.0.113.10
  tenants:
    reservedNamespaces:
    - cert-manager
    - dra-driver-nvidia-gpu
    - envoy-ai-gateway-system
    - envoy-gateway-system
    - lws-system
    - monitoring
    - node-feature-discovery
    trafficLimits: false
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: ai-gateway
    crossplane.io/external-name: ai-gateway
    servingstack.fn.crossplane.io/component: ai-gateway
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-b7f4f58aa3a24006173dbf3243a3d0c5
  name: gpu-east-ai-gateway-36f57074
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    chart:
      name: ai-gateway-helm
      repository: oci://docker.io/envoyproxy
      version: v1.3.0
    namespace: envoy-ai-gateway-system
    values:
      controller:
        mutatingWebhook:
          certManager:
            enable: true
          tlsCertSecretName: ai-gateway-webhook-certificate
    wait: true
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-helm-4834b11e
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: ai-gateway-claim
    servingstack.fn.crossplane.io/component: ai-gateway
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-ai-gateway-claim-54148af3
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.3.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: helm-release.envoy-ai-gateway-system.ai-gateway
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: ai-gateway-crds
    crossplane.io/external-name: ai-gateway-crds
    servingstack.fn.crossplane.io/component: ai-gateway-crds
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-3dfde0ef49f6bcd3fc2719c585637ee1
  name: gpu-east-ai-gateway-crds-8162382d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    chart:
      name: ai-gateway-crds-helm
      repository: oci://docker.io/envoyproxy
      version: v1.3.0
    namespace: envoy-ai-gateway-system
    wait: true
    waitTimeout: 9m0s
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-helm-4834b11e
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: ai-gateway-crds-claim
    servingstack.fn.crossplane.io/component: ai-gateway-crds
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-ai-gateway-crds-claim-8f54db65
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.3.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: helm-release.envoy-ai-gateway-system.ai-gateway-crds
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: cert-manager
    crossplane.io/external-name: cert-manager
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-b6150f8531fb36ddcee690a85484dda6
  name: gpu-east-cert-manager-f5cb19dd
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    chart:
      name: cert-manager
      repository: https://charts.jetstack.io
      version: v1.21.4
    namespace: cert-manager
    values:
      crds:
        enabled: true
        keep: true
    wait: true
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-helm-4834b11e
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: cert-manager-claim
    servingstack.fn.crossplane.io/component: cert-manager
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-cert-manager-claim-4b4799bc
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.21.4
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: helm-release.cert-manager.cert-manager
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster.uid
    servingstack.fn.crossplane.io/wake: synced=none snapshot=false
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-cluster-uid-adbbab67
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: kube-system
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: dra-driver
    crossplane.io/external-name: dra-driver
    servingstack.fn.crossplane.io/component: dra-driver
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-197fe73d046f2887fa1b24dff85d8408
  name: gpu-east-dra-driver-6c06f0f3
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    chart:
      name: dra-driver-nvidia-gpu
      repository: oci://registry.k8s.io/dra-driver-nvidia/charts
      version: 0.5.1
    namespace: dra-driver-nvidia-gpu
    values:
      gpuResourcesEnabledOverride: true
      nvidiaDriverRoot: /home/kubernetes/bin/nvidia
      resources:
        computeDomains:
          enabled: false
    wait: false
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-helm-4834b11e
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: dra-driver-claim
    servingstack.fn.crossplane.io/component: dra-driver
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-dra-driver-claim-79757e0b
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: 0.5.1
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: helm-release.dra-driver-nvidia-gpu.dra-driver
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: dra-driver-critical-pods-quota-critical-pods
    servingstack.fn.crossplane.io/component: dra-driver-critical-pods-quota
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-64b4ce821c7fa727b13426184a9f8d1e
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-dra-driver-critical-pods-quota-critical-pods-f9dcd29e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: ResourceQuota
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: critical-pods
        namespace: dra-driver-nvidia-gpu
      spec:
        hard:
          pods: "5000"
        scopeSelector:
          matchExpressions:
          - operator: In
            scopeName: PriorityClass
            values:
            - system-node-critical
            - system-cluster-critical
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: dra-driver-critical-pods-quota-dra-driver-nvidia-gpu
    servingstack.fn.crossplane.io/component: dra-driver-critical-pods-quota
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-dra-driver-critical-pods-quota-dra-driver-nvi-55f48b28
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: dra-driver-nvidia-gpu
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway
    crossplane.io/external-name: envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-c381e4eb4d36afc96b21cc47a8455e78
  name: gpu-east-envoy-gateway-71add25f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    chart:
      name: gateway-helm
      repository: oci://docker.io/envoyproxy
      version: v1.10.0
    namespace: envoy-gateway-system
    values:
      config:
        envoyGateway:
          extensionApis:
            enableBackend: true
          extensionManager:
            backendResources:
            - group: inference.networking.k8s.io
              kind: InferencePool
              version: v1
            hooks:
              xdsTranslator:
                post:
                - Translation
                - Cluster
                - Route
                translation:
                  cluster:
                    includeAll: true
                  listener:
                    includeAll: true
                  route:
                    includeAll: true
                  secret:
                    includeAll: true
            service:
              fqdn:
                hostname: ai-gateway-controller.envoy-ai-gateway-system.svc.cluster.local
                port: 1063
    wait: true
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-helm-4834b11e
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-envoy-gateway-claim-9e94c16c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.10.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: helm-release.envoy-gateway-system.envoy-gateway
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway-rbac-envoy-gateway-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-envoy-gateway-rbac-envoy-gateway-inference-po-fec196ee
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: envoy-gateway-inference-pools
      rules:
      - apiGroups:
        - inference.networking.k8s.io
        resources:
        - inferencepools
        verbs:
        - get
        - list
        - watch
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway-rbac-envoy-gateway-reads-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-envoy-gateway-rbac-envoy-gateway-reads-infere-75da2f6e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: envoy-gateway-reads-inference-pools
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: envoy-gateway-inference-pools
      subjects:
      - kind: ServiceAccount
        name: envoy-gateway
        namespace: envoy-gateway-system
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gaie-crd-inferencepools.inference.networking.k8s.io
    servingstack.fn.crossplane.io/component: gaie-crd
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-gaie-crd-inferencepools-inference-networking-102d1ea3
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: inferencepools.inference.networking.k8s.io
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-5b752f55c9d2f64ea6b71ee7c3de8c09
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-gateway-713f013f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: inference-gateway
        namespace: serving-system
      spec:
        gatewayClassName: envoy
        listeners:
        - allowedRoutes:
            namespaces:
              from: All
          name: http
          port: 80
          protocol: HTTP
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
  readiness:
    celQuery: |-
      has(object.status) && has(object.status.addresses)
      && object.status.addresses.exists(a, has(a.value) && (!has(a.type) || a.type in ["IPAddress","Hostname"]) && !a.value.matches("^(?:[0.:]+)$") && !(a.value.contains("::") && a.value.matches("^(?::*([^:]+:+){6}([^:]+:+[^:]|[^:]*[.]).*)$")) && (
        a.value.matches("^(?:([0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.])*[0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.]?)$") && size(a.value) <= 253 && !a.value.matches("^(?:(.*[.])?[0-9]+[.]?)$")
        || a.value.matches("^(?:(([0-9A-Fa-f]{1,4}:){6}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}:)*)?((25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9])[.]){3}(25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9]))$")
        || a.value.matches("^(?:([0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?)$")))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Programmed" && c.status == "False" && has(c.reason) && c.reason == "AddressNotUsable"))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Accepted" && c.status == "False" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))
      && (has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Programmed" && c.status == "True" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))
      && !(has(object.status.listeners) && object.status.listeners.exists(l, has(l.conditions) && l.conditions.exists(c, c.type == "Conflicted" && c.status == "True" || c.type == "ResolvedRefs" && c.status == "False" || c.type == "Accepted" && c.status == "False" || c.type == "Programmed" && c.status == "False")))
    policy: DeriveFromCelQuery
  watch: true
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-class
    servingstack.fn.crossplane.io/component: gateway-class
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-b6b4191dcab346f55f94ae0ef0a859c3
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-gateway-class-d8619736
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: GatewayClass
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: envoy
      spec:
        controllerName: gateway.envoyproxy.io/gatewayclass-controller
        parametersRef:
          group: gateway.envoyproxy.io
          kind: EnvoyProxy
          name: inference-gateway
          namespace: serving-system
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-namespace
    servingstack.fn.crossplane.io/component: gateway-namespace
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-gateway-namespace-64dde240
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: serving-system
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-ddb991e5ce45
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: inference-gateway
        namespace: serving-system
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-e103a188735a3c6d404caf713c7561b0
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-gateway-proxy-3f37ff4d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyProxy
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: inference-gateway
        namespace: serving-system
      spec:
        provider:
          kubernetes:
            envoyDeployment:
              replicas: 2
            envoyService:
              externalTrafficPolicy: Cluster
              loadBalancerSourceRanges:
              - 10.0.0.0/8
              - 172.16.0.0/12
              - 192.168.0.0/16
              - 100.64.0.0/10
              type: LoadBalancer
          type: Kubernetes
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: leader-worker-set
    crossplane.io/external-name: leader-worker-set
    servingstack.fn.crossplane.io/component: leader-worker-set
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-ba3790c6ac65a57864384ce14763e839
  name: gpu-east-leader-worker-set-cc92acfd
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    chart:
      name: lws
      repository: oci://registry.k8s.io/lws/charts
      version: v0.10.0
    namespace: lws-system
    wait: true
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-helm-4834b11e
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: leader-worker-set-claim
    servingstack.fn.crossplane.io/component: leader-worker-set
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-leader-worker-set-claim-e6b11f35
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v0.10.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: helm-release.lws-system.leader-worker-set
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: node-feature-discovery
    crossplane.io/external-name: node-feature-discovery
    servingstack.fn.crossplane.io/component: node-feature-discovery
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-1508ec8a504f663749a76d7ad1868086
  name: gpu-east-node-feature-discovery-bb27c54f
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    chart:
      name: node-feature-discovery
      repository: oci://registry.k8s.io/nfd/charts
      version: 0.20.1
    namespace: node-feature-discovery
    values:
      worker:
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
    wait: false
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-helm-4834b11e
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: node-feature-discovery-claim
    servingstack.fn.crossplane.io/component: node-feature-discovery
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-node-feature-discovery-claim-5260f151
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: 0.20.1
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: helm-release.node-feature-discovery.node-feature-discovery
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: prometheus
    crossplane.io/external-name: prometheus
    servingstack.fn.crossplane.io/component: prometheus
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/lock: wide-eb2ca65ae5fed7d9d81f11da79a30e6b
  name: gpu-east-prometheus-280a442b
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    chart:
      name: kube-prometheus-stack
      repository: https://prometheus-community.github.io/helm-charts
      version: 93.6.1
    namespace: monitoring
    values:
      alertmanager:
        enabled: false
      grafana:
        enabled: false
      prometheus:
        additionalPodMonitors:
        - name: envoy-proxies
          namespaceSelector:
            any: true
          podMetricsEndpoints:
          - path: /stats/prometheus
            port: metrics
          selector:
            matchLabels:
              app.kubernetes.io/component: proxy
              app.kubernetes.io/managed-by: envoy-gateway
        prometheusSpec:
          podMonitorNamespaceSelector: {}
          podMonitorSelectorNilUsesHelmValues: false
    wait: false
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-helm-4834b11e
  rollbackLimit: 10
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: prometheus-claim
    servingstack.fn.crossplane.io/component: prometheus
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-prometheus-claim-397f809c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: 93.6.1
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.inference.fn.crossplane.io
            default/gpu-east on gpu-east
        name: helm-release.monitoring.prometheus
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: gpu-east-provider-config-kubernetes-bff24e3c
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-provider-config-helm-4834b11e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: workload
      namespace: default
    source: Secret
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-kubernetes
    servingstack.fn.crossplane.io/component: provider-config-kubernetes
  labels:
    crossplane.io/composite: gpu-east
    servingstack.fn.crossplane.io/owner: aea806aadf3d3acf1173093be62d0162
  name: gpu-east-provider-config-kubernetes-bff24e3c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: workload
      namespace: default
    source: Secret
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-ai-gateway-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-ai-gateway-by-gateway-c16df0fa
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-713f013f
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-ai-gateway-36f57074
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-ai-gateway-claim-by-ai-gateway
    servingstack.fn.crossplane.io/component: ai-gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-ai-gateway-claim-by-ai-gateway-6c1bc380
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-ai-gateway-36f57074
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-ai-gateway-claim-54148af3
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-ai-gateway-crds-claim-by-ai-gateway-claim
    servingstack.fn.crossplane.io/component: ai-gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-ai-gateway-crds-claim-by-ai-gateway-cla-919d2d23
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-ai-gateway-claim-54148af3
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-ai-gateway-crds-claim-8f54db65
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-cert-manager-by-envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-cert-manager-by-envoy-gateway-claim-046c13a9
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-claim-9e94c16c
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-cert-manager-f5cb19dd
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-cert-manager-claim-by-cert-manager
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-cert-manager-claim-by-cert-manager-39f530d5
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-cert-manager-f5cb19dd
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-cert-manager-claim-4b4799bc
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-dra-driver-claim-by-dra-driver
    servingstack.fn.crossplane.io/component: dra-driver
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-dra-driver-claim-by-dra-driver-ea4dfbeb
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-dra-driver-6c06f0f3
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-dra-driver-claim-79757e0b
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-dra-driver-critical-pods-quota-critical-pods-by-dra-driver-claim
    servingstack.fn.crossplane.io/component: dra-driver
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-dra-driver-critical-pods-quota-critical-16e51af2
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-dra-driver-claim-79757e0b
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-dra-driver-critical-pods-quota-critical-pods-f9dcd29e
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-by-ai-gateway-claim
    servingstack.fn.crossplane.io/component: ai-gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-envoy-gateway-by-ai-gateway-claim-e20362d8
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-ai-gateway-claim-54148af3
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-envoy-gateway-71add25f
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-by-gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-envoy-gateway-by-gateway-proxy-ff612e7a
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-proxy-3f37ff4d
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-envoy-gateway-71add25f
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-claim-by-envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-envoy-gateway-claim-by-envoy-gateway-a3203644
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-envoy-gateway-71add25f
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-claim-9e94c16c
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-rbac-envoy-gateway-inference-pools-by-envoy-gateway-rbac-envoy-gateway-reads-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-envoy-gateway-rbac-envoy-gateway-infere-9b9e993d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-rbac-envoy-gateway-reads-infere-75da2f6e
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-rbac-envoy-gateway-inference-po-fec196ee
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-rbac-envoy-gateway-reads-inference-pools-by-envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-envoy-gateway-rbac-envoy-gateway-reads-e92ef9ba
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-claim-9e94c16c
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-rbac-envoy-gateway-reads-infere-75da2f6e
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-class-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-gateway-class-by-gateway-9df914fa
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-713f013f
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-class-d8619736
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-proxy-by-gateway-class
    servingstack.fn.crossplane.io/component: gateway-class
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-gateway-proxy-by-gateway-class-8602c952
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-class-d8619736
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-gateway-proxy-3f37ff4d
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-leader-worker-set-claim-by-leader-worker-set
    servingstack.fn.crossplane.io/component: leader-worker-set
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-leader-worker-set-claim-by-leader-worke-dfa96b05
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-leader-worker-set-cc92acfd
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-leader-worker-set-claim-e6b11f35
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-node-feature-discovery-by-dra-driver-claim
    servingstack.fn.crossplane.io/component: dra-driver
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-node-feature-discovery-by-dra-driver-cl-62ed404a
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-dra-driver-claim-79757e0b
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-node-feature-discovery-bb27c54f
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-node-feature-discovery-claim-by-node-feature-discovery
    servingstack.fn.crossplane.io/component: node-feature-discovery
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-node-feature-discovery-claim-by-node-fe-c324f4a7
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-node-feature-discovery-bb27c54f
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-node-feature-discovery-claim-5260f151
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-prometheus-claim-by-prometheus
    servingstack.fn.crossplane.io/component: prometheus
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-prometheus-claim-by-prometheus-5d1b60a6
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: gpu-east-prometheus-280a442b
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-prometheus-claim-397f809c
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-ai-gateway-crds-claim
    servingstack.fn.crossplane.io/component: ai-gateway-crds
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-helm-by-ai-gateway-crds-be51af23
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-ai-gateway-crds-claim-8f54db65
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-helm-4834b11e
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-cert-manager-claim
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-helm-by-cert-manager-cl-aa64855d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-cert-manager-claim-4b4799bc
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-helm-4834b11e
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-leader-worker-set-claim
    servingstack.fn.crossplane.io/component: leader-worker-set
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-helm-by-leader-worker-s-8942b3d5
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-leader-worker-set-claim-e6b11f35
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-helm-4834b11e
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-node-feature-discovery-claim
    servingstack.fn.crossplane.io/component: node-feature-discovery
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-helm-by-node-feature-di-365a352c
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-node-feature-discovery-claim-5260f151
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-helm-4834b11e
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-prometheus-claim
    servingstack.fn.crossplane.io/component: prometheus
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-helm-by-prometheus-clai-015cc998
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-prometheus-claim-397f809c
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-helm-4834b11e
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-dra-driver-critical-pods-quota-critical-pods
    servingstack.fn.crossplane.io/component: dra-driver-critical-pods-quota
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-kubernetes-by-dra-drive-a939eeac
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-dra-driver-critical-pods-quota-critical-pods-f9dcd29e
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-kubernetes-bff24e3c
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-envoy-gateway-rbac-envoy-gateway-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-kubernetes-by-envoy-gat-402c6109
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-rbac-envoy-gateway-inference-po-fec196ee
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-kubernetes-bff24e3c
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-envoy-gateway-rbac-envoy-gateway-reads-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-kubernetes-by-envoy-gat-27839e77
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: gpu-east-envoy-gateway-rbac-envoy-gateway-reads-infere-75da2f6e
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-kubernetes-bff24e3c
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-usage-provider-config-kubernetes-by-provider-8e9058a6
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: gpu-east
    uid: 86f760fc-3675-5059-81f4-e3ad9d8afdb4
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-helm-4834b11e
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: gpu-east-provider-config-kubernetes-bff24e3c
  replayDeletion: true
