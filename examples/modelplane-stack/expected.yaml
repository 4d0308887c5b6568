---
apiVersion: infrastructure.modelplane.ai/v1alpha1
kind: ServingStack
metadata:
  name: east
  namespace: modelplane-system
spec:
  crossplane:
    resourceRefs:
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      name: east-cluster
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: east-ai-gateway
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: east-ai-gateway-crds
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: east-cert-manager
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: east-dra-driver
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: east-envoy-gateway
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: east-leader-worker-set
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: east-node-feature-discovery
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      name: east-prometheus
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-ai-gateway-claim-8b7649e4
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-ai-gateway-crds-claim-0698fcc8
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-cert-manager-claim-8dceedd4
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-cluster-uid-851c5254
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-dra-driver-claim-cfd3d593
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-dra-driver-critical-pods-quota
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-dra-driver-namespace-e78609de
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-envoy-gateway-claim-3e000344
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-envoy-gateway-rbac-envoy-gateway-inference-pools-1a839c2c
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-envoy-gateway-rbac-envoy-gateway-reads-inference-2b14b5ac
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gaie-crd-inferencepools
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gateway
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gateway-class
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gateway-namespace
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gateway-observer-b9ff1132
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-gateway-proxy
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-leader-worker-set-claim-f10f04be
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-node-feature-discovery-claim-23904a46
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-prometheus-claim-4b75f688
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ProviderConfig
      name: east-cluster
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-ai-gateway-by-gateway-a66dabf2
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-ai-gateway-claim-by-ai-gateway-8f571d7e
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-ai-gateway-crds-claim-by-ai-gateway-claim-7cb06180
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-cert-manager-by-envoy-gateway-claim-79e4c754
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-cert-manager-claim-by-cert-manager-350c545d
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-dra-driver-claim-by-dra-driver-5f410288
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-dra-driver-critical-pods-quota-by-dra-drive-72c188ce
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-envoy-gateway-by-ai-gateway-claim-f705dc9c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-envoy-gateway-by-gateway-proxy-f027ef95
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-envoy-gateway-claim-by-envoy-gateway-eb7d11b4
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-envoy-gateway-rbac-envoy-gateway-inference-c4d3c850
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-envoy-gateway-rbac-envoy-gateway-reads-infe-2ab6333c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-gateway-class-by-gateway
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-gateway-proxy-by-gateway-class-4d16ae3a
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-leader-worker-set-claim-by-leader-worker-se-6f79c027
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-node-feature-discovery-by-dra-driver-claim-b40b0569
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-node-feature-discovery-claim-by-node-featur-8592df89
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-pc-gateway
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-prometheus-claim-by-prometheus-b4919c26
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-helm-by-ai-gateway-crds-cla-d7139a50
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-helm-by-cert-manager-claim-abf8c9b6
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-helm-by-leader-worker-set-c-5e0527cf
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-helm-by-node-feature-discov-04d9b4a9
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-helm-by-prometheus-claim-502a6c91
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-kubernetes-by-dra-driver-cr-c455b167
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-kubernetes-by-envoy-gateway-d095e85c
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-kubernetes-by-envoy-gateway-d4914ef4
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: east-usage-provider-config-kubernetes-by-provider-conf-dfdbc7e5
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Gateway has an address and passes its gate.
    reason: Available
    status: "True"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'All required components are ready. Waiting for: envoy-gateway-rbac (ClusterRole.rbac.authorization.k8s.io
      envoy-gateway-inference-pools is Queued: it waits for the UID of namespace kube-system),
      dra-driver-namespace (not Ready yet).'
    reason: Available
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
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: ai-gateway
    crossplane.io/external-name: mp-ai-gateway-helm
    servingstack.fn.crossplane.io/component: ai-gateway
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: ai-gateway
    modelplane.ai/usage-consumer: ai-gateway
    servingstack.fn.crossplane.io/lock: wide-d16c73650afdac58e892c2329826973b
  name: east-ai-gateway
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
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
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-ai-gateway-claim-8b7649e4
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.3.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: helm-release.envoy-ai-gateway-system.mp-ai-gateway-helm
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: ai-gateway-crds
    crossplane.io/external-name: mp-ai-gateway-crds-helm
    servingstack.fn.crossplane.io/component: ai-gateway-crds
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: ai-gateway-crds
    modelplane.ai/usage-consumer: ai-gateway-crds
    servingstack.fn.crossplane.io/lock: wide-36e3e76cfdda523d1c55bc6c8d750391
  name: east-ai-gateway-crds
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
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
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-ai-gateway-crds-claim-0698fcc8
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.3.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: helm-release.envoy-ai-gateway-system.mp-ai-gateway-crds-helm
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: cert-manager
    crossplane.io/external-name: mp-cert-manager
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: cert-manager
    modelplane.ai/usage-consumer: cert-manager
    servingstack.fn.crossplane.io/lock: wide-d7df5c8ab5dc808ae2e696be95d757ad
  name: east-cert-manager
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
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
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-cert-manager-claim-8dceedd4
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.21.4
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: helm-release.cert-manager.mp-cert-manager
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster.uid
    servingstack.fn.crossplane.io/wake: synced=none snapshot=false
  labels:
    crossplane.io/composite: east
  name: east-cluster-uid-851c5254
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: dra-driver
    crossplane.io/external-name: mp-dra-driver-nvidia-gpu
    servingstack.fn.crossplane.io/component: dra-driver
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: dra-driver
    modelplane.ai/usage-consumer: dra-driver
    servingstack.fn.crossplane.io/lock: wide-f5bd8310508694f14b0404b3c612c5d2
  name: east-dra-driver
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    chart:
      name: dra-driver-nvidia-gpu
      repository: oci://registry.k8s.io/dra-driver-nvidia/charts
      version: 0.5.1
    namespace: dra-driver-nvidia-gpu
    values:
      gpuResourcesEnabledOverride: true
      resources:
        computeDomains:
          enabled: false
    wait: false
    waitTimeout: 9m0s
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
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
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-dra-driver-claim-cfd3d593
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: 0.5.1
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: helm-release.dra-driver-nvidia-gpu.mp-dra-driver-nvidia-gpu
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: dra-driver-critical-pods-quota
    servingstack.fn.crossplane.io/component: dra-driver-critical-pods-quota
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: dra-driver-critical-pods-quota
    modelplane.ai/usage-consumer: dra-driver-critical-pods-quota
    servingstack.fn.crossplane.io/lock: wide-65e534526c4812d8e52a7a0e5f6b2b46
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-dra-driver-critical-pods-quota
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: ResourceQuota
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: allow-critical-pods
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
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: dra-driver-namespace
    servingstack.fn.crossplane.io/component: dra-driver-namespace
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: dra-driver-namespace
    modelplane.ai/usage-consumer: dra-driver-namespace
  name: east-dra-driver-namespace-e78609de
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway
    crossplane.io/external-name: mp-gateway-helm
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: envoy-gateway
    modelplane.ai/usage-consumer: envoy-gateway
    servingstack.fn.crossplane.io/lock: wide-3572ac56afbfd42caa3083b2e5df9f91
  name: east-envoy-gateway
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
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
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-envoy-gateway-claim-3e000344
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v1.10.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: helm-release.envoy-gateway-system.mp-gateway-helm
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway-rbac-envoy-gateway-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: envoy-gateway-rbac-envoy-gateway-inference-pools
    modelplane.ai/usage-consumer: envoy-gateway-rbac-envoy-gateway-inference-pools
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-envoy-gateway-rbac-envoy-gateway-inference-pools-1a839c2c
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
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
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: envoy-gateway-rbac-envoy-gateway-reads-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: envoy-gateway-rbac-envoy-gateway-reads-inference-pools
    modelplane.ai/usage-consumer: envoy-gateway-rbac-envoy-gateway-reads-inference-pools
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-envoy-gateway-rbac-envoy-gateway-reads-inference-2b14b5ac
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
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
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gaie-crd-inferencepools.inference.networking.k8s.io
    servingstack.fn.crossplane.io/component: gaie-crd
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: gaie-crd-inferencepools.inference.networking.k8s.io
    modelplane.ai/usage-consumer: gaie-crd-inferencepools.inference.networking.k8s.io
  name: east-gaie-crd-inferencepools
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: gateway
    modelplane.ai/usage-consumer: gateway
    servingstack.fn.crossplane.io/lock: wide-57458b51d4b7c32042608b6ee37573c4
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-gateway
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: inference-gateway
        namespace: modelplane-system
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
    name: east-cluster
  readiness:
    celQuery: |-
      has(object.status) && has(object.status.addresses)
      && object.status.addresses.exists(a, has(a.value) && (!has(a.type) || a.type in ["IPAddress","Hostname"]) && !a.value.matches("^(?:[0.:]+)$") && !(a.value.contains("::") && a.value.matches("^(?::*([^:]+:+){6}([^:]+:+[^:]|[^:]*[.]).*)$")) && (
        a.value.matches("^(?:([0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.])*[0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.]?)$") && size(a.value) <= 253 && !a.value.matches("^(?:(.*[.])?[0-9]+[.]?)$")
        || a.value.matches("^(?:(([0-9A-Fa-f]{1,4}:){6}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}:)*)?((25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9])[.]){3}(25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9]))$")
        || a.value.matches("^(?:([0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?)$")))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Programmed" && c.status == "False" && has(c.reason) && c.reason == "AddressNotUsable"))
      && !(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Accepted" && c.status == "False" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))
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
    crossplane.io/composite: east
    modelplane.ai/resource: gateway-class
    modelplane.ai/usage-consumer: gateway-class
    servingstack.fn.crossplane.io/lock: wide-b6b4191dcab346f55f94ae0ef0a859c3
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-gateway-class
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: GatewayClass
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: envoy
      spec:
        controllerName: gateway.envoyproxy.io/gatewayclass-controller
        parametersRef:
          group: gateway.envoyproxy.io
          kind: EnvoyProxy
          name: inference-gateway
          namespace: modelplane-system
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-namespace
    servingstack.fn.crossplane.io/component: gateway-namespace
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: gateway-namespace
    modelplane.ai/usage-consumer: gateway-namespace
  name: east-gateway-namespace
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: modelplane-system
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: east
  name: east-gateway-observer-b9ff1132
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
      metadata:
        name: inference-gateway
        namespace: modelplane-system
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: gateway-proxy
    modelplane.ai/usage-consumer: gateway-proxy
    servingstack.fn.crossplane.io/lock: wide-3bc466e457e5ca8bcd4df8d96c7fc654
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-gateway-proxy
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: EnvoyProxy
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: inference-gateway
        namespace: modelplane-system
      spec:
        provider:
          kubernetes:
            envoyDeployment:
              replicas: 1
            envoyService:
              externalTrafficPolicy: Cluster
              loadBalancerSourceRanges:
              - 0.0.0.0/0
              type: LoadBalancer
          type: Kubernetes
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: leader-worker-set
    crossplane.io/external-name: mp-lws
    servingstack.fn.crossplane.io/component: leader-worker-set
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: leader-worker-set
    modelplane.ai/usage-consumer: leader-worker-set
    servingstack.fn.crossplane.io/lock: wide-6c117910cfeb09708cfac8b3578c507b
  name: east-leader-worker-set
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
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
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-leader-worker-set-claim-f10f04be
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: v0.10.0
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: helm-release.lws-system.mp-lws
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: node-feature-discovery
    crossplane.io/external-name: mp-node-feature-discovery
    servingstack.fn.crossplane.io/component: node-feature-discovery
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: node-feature-discovery
    modelplane.ai/usage-consumer: node-feature-discovery
    servingstack.fn.crossplane.io/lock: wide-56833b21dd1dc26cb7598d737543e4f9
  name: east-node-feature-discovery
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
    name: east-cluster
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
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-node-feature-discovery-claim-23904a46
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: 0.20.1
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: helm-release.node-feature-discovery.mp-node-feature-discovery
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  annotations:
    crossplane.io/composition-resource-name: prometheus
    crossplane.io/external-name: mp-kube-prometheus-stack
    servingstack.fn.crossplane.io/component: prometheus
  labels:
    crossplane.io/composite: east
    modelplane.ai/resource: prometheus
    modelplane.ai/usage-consumer: prometheus
    servingstack.fn.crossplane.io/lock: wide-39de3b0198ab15cef54348d6ae6b5730
  name: east-prometheus
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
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
      fullnameOverride: prometheus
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
    name: east-cluster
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
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-prometheus-claim-4b75f688
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        version: 93.6.1
      kind: ConfigMap
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ServingStack.infrastructure.modelplane.ai
            modelplane-system/east on east
        name: helm-release.monitoring.mp-kube-prometheus-stack
        namespace: default
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ProviderConfig
    name: east-cluster
---
apiVersion: helm.m.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-cluster
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: workload
      namespace: modelplane-system
    source: Secret
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: provider-config-kubernetes
    servingstack.fn.crossplane.io/component: provider-config-kubernetes
  labels:
    crossplane.io/composite: east
    servingstack.fn.crossplane.io/owner: 6f666097802d97eff5e64adc9e4c6925
  name: east-cluster
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: workload
      namespace: modelplane-system
    source: Secret
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-ai-gateway-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-ai-gateway-by-gateway-a66dabf2
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-ai-gateway
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-ai-gateway-claim-by-ai-gateway
    servingstack.fn.crossplane.io/component: ai-gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-ai-gateway-claim-by-ai-gateway-8f571d7e
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-ai-gateway
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-ai-gateway-claim-8b7649e4
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-ai-gateway-crds-claim-by-ai-gateway-claim
    servingstack.fn.crossplane.io/component: ai-gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-ai-gateway-crds-claim-by-ai-gateway-claim-7cb06180
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-ai-gateway-claim-8b7649e4
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-ai-gateway-crds-claim-0698fcc8
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-cert-manager-by-envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-cert-manager-by-envoy-gateway-claim-79e4c754
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-envoy-gateway-claim-3e000344
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-cert-manager
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-cert-manager-claim-by-cert-manager
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: east
  name: east-usage-cert-manager-claim-by-cert-manager-350c545d
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-cert-manager
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-cert-manager-claim-8dceedd4
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-dra-driver-claim-by-dra-driver
    servingstack.fn.crossplane.io/component: dra-driver
  labels:
    crossplane.io/composite: east
  name: east-usage-dra-driver-claim-by-dra-driver-5f410288
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-dra-driver
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-dra-driver-claim-cfd3d593
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-dra-driver-critical-pods-quota-by-dra-driver-claim
    servingstack.fn.crossplane.io/component: dra-driver
  labels:
    crossplane.io/composite: east
  name: east-usage-dra-driver-critical-pods-quota-by-dra-drive-72c188ce
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-dra-driver-claim-cfd3d593
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-dra-driver-critical-pods-quota
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-by-ai-gateway-claim
    servingstack.fn.crossplane.io/component: ai-gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-envoy-gateway-by-ai-gateway-claim-f705dc9c
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-ai-gateway-claim-8b7649e4
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-envoy-gateway
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-by-gateway-proxy
    servingstack.fn.crossplane.io/component: gateway-proxy
  labels:
    crossplane.io/composite: east
  name: east-usage-envoy-gateway-by-gateway-proxy-f027ef95
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway-proxy
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-envoy-gateway
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-claim-by-envoy-gateway
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-envoy-gateway-claim-by-envoy-gateway-eb7d11b4
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-envoy-gateway
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-envoy-gateway-claim-3e000344
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-rbac-envoy-gateway-inference-pools-by-envoy-gateway-rbac-envoy-gateway-reads-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
  labels:
    crossplane.io/composite: east
  name: east-usage-envoy-gateway-rbac-envoy-gateway-inference-c4d3c850
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-envoy-gateway-rbac-envoy-gateway-reads-inference-2b14b5ac
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-envoy-gateway-rbac-envoy-gateway-inference-pools-1a839c2c
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-envoy-gateway-rbac-envoy-gateway-reads-inference-pools-by-envoy-gateway-claim
    servingstack.fn.crossplane.io/component: envoy-gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-envoy-gateway-rbac-envoy-gateway-reads-infe-2ab6333c
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-envoy-gateway-claim-3e000344
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-envoy-gateway-rbac-envoy-gateway-reads-inference-2b14b5ac
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-class-by-gateway
    servingstack.fn.crossplane.io/component: gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-gateway-class-by-gateway
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway-class
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-gateway-proxy-by-gateway-class
    servingstack.fn.crossplane.io/component: gateway-class
  labels:
    crossplane.io/composite: east
  name: east-usage-gateway-proxy-by-gateway-class-4d16ae3a
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway-class
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway-proxy
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-leader-worker-set-claim-by-leader-worker-set
    servingstack.fn.crossplane.io/component: leader-worker-set
  labels:
    crossplane.io/composite: east
  name: east-usage-leader-worker-set-claim-by-leader-worker-se-6f79c027
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-leader-worker-set
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-leader-worker-set-claim-f10f04be
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-node-feature-discovery-by-dra-driver-claim
    servingstack.fn.crossplane.io/component: dra-driver
  labels:
    crossplane.io/composite: east
  name: east-usage-node-feature-discovery-by-dra-driver-claim-b40b0569
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-dra-driver-claim-cfd3d593
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-node-feature-discovery
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-node-feature-discovery-claim-by-node-feature-discovery
    servingstack.fn.crossplane.io/component: node-feature-discovery
  labels:
    crossplane.io/composite: east
  name: east-usage-node-feature-discovery-claim-by-node-featur-8592df89
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-node-feature-discovery
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-node-feature-discovery-claim-23904a46
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-pc-gateway
  labels:
    crossplane.io/composite: east
  name: east-usage-pc-gateway
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-gateway
    resourceSelector:
      matchControllerRef: true
      matchLabels:
        modelplane.ai/usage-consumer: gateway
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-prometheus-claim-by-prometheus
    servingstack.fn.crossplane.io/component: prometheus
  labels:
    crossplane.io/composite: east
  name: east-usage-prometheus-claim-by-prometheus-b4919c26
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    resourceRef:
      name: east-prometheus
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-prometheus-claim-4b75f688
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-ai-gateway-crds-claim
    servingstack.fn.crossplane.io/component: ai-gateway-crds
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-helm-by-ai-gateway-crds-cla-d7139a50
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-ai-gateway-crds-claim-0698fcc8
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-cert-manager-claim
    servingstack.fn.crossplane.io/component: cert-manager
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-helm-by-cert-manager-claim-abf8c9b6
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-cert-manager-claim-8dceedd4
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-leader-worker-set-claim
    servingstack.fn.crossplane.io/component: leader-worker-set
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-helm-by-leader-worker-set-c-5e0527cf
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-leader-worker-set-claim-f10f04be
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-node-feature-discovery-claim
    servingstack.fn.crossplane.io/component: node-feature-discovery
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-helm-by-node-feature-discov-04d9b4a9
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-node-feature-discovery-claim-23904a46
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-helm-by-prometheus-claim
    servingstack.fn.crossplane.io/component: prometheus
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-helm-by-prometheus-claim-502a6c91
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-prometheus-claim-4b75f688
  of:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-dra-driver-critical-pods-quota
    servingstack.fn.crossplane.io/component: dra-driver-critical-pods-quota
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-kubernetes-by-dra-driver-cr-c455b167
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-dra-driver-critical-pods-quota
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-envoy-gateway-rbac-envoy-gateway-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-kubernetes-by-envoy-gateway-d095e85c
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-envoy-gateway-rbac-envoy-gateway-inference-pools-1a839c2c
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-envoy-gateway-rbac-envoy-gateway-reads-inference-pools
    servingstack.fn.crossplane.io/component: envoy-gateway-rbac
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-kubernetes-by-envoy-gateway-d4914ef4
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: east-envoy-gateway-rbac-envoy-gateway-reads-inference-2b14b5ac
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-provider-config-kubernetes-by-provider-config-helm
    servingstack.fn.crossplane.io/component: provider-config-helm
  labels:
    crossplane.io/composite: east
  name: east-usage-provider-config-kubernetes-by-provider-conf-dfdbc7e5
  namespace: modelplane-system
  ownerReferences:
  - apiVersion: infrastructure.modelplane.ai/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ServingStack
    name: east
    uid: 76777273-ef4a-5845-a2cd-46891622c0dd
spec:
  by:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    resourceRef:
      name: east-cluster
  replayDeletion: true
