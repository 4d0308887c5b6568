---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: gpu-east
spec:
  crossplane:
    resourceRefs:
    - apiVersion: inference.fn.crossplane.io/v1alpha1
      kind: ServingStack
      name: gpu-east-serving-stack-c479e4da
      namespace: default
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: ClusterProviderConfig
      name: gpu-east-cluster-provider-config-kubernetes-523e68dd
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForDependencies
    status: "False"
    type: Schedulable
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForDependencies
    status: "False"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForComponents
    status: "False"
    type: ComponentsReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForDependencies
    status: "False"
    type: BackendReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The ServingStack has not reported yet.
    reason: WaitingForController
    status: "False"
    type: ProxyReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
  providerConfigRef:
    name: gpu-east-cluster-provider-config-kubernetes-523e68dd
  stackRef:
    apiVersion: inference.fn.crossplane.io/v1alpha1
    kind: ServingStack
    name: gpu-east-serving-stack-c479e4da
    namespace: default
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ClusterProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: cluster-provider-config-kubernetes
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-cluster-provider-config-kubernetes-523e68dd
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: gpu-east
    uid: f337b563-a2a4-502a-8b09-59784f74987a
spec:
  credentials:
    secretRef:
      key: kubeconfig
      name: workload
      namespace: default
    source: Secret
---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ServingStack
metadata:
  annotations:
    crossplane.io/composition-resource-name: serving-stack
  labels:
    crossplane.io/composite: gpu-east
  name: gpu-east-serving-stack-c479e4da
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: InferenceCluster
    name: gpu-east
    uid: f337b563-a2a4-502a-8b09-59784f74987a
spec:
  crossplane:
    compositionRef:
      name: serving-stack-full
  extraComponents:
  - celQuery: has(object.status) && object.status.conditions.exists(c, c.type == "Ready"
      && c.status == "True")
    dependsOn:
    - cert-manager
    - gateway-namespace
    manifests:
    - apiVersion: cert-manager.io/v1
      kind: Certificate
      metadata:
        name: models
        namespace: serving-system
      spec:
        dnsNames:
        - team-a.models.example.com
        - team-b.models.example.com
        issuerRef:
          kind: ClusterIssuer
          name: company-ca
        secretName: models-tls
    name: certificate
  - dependsOn:
    - envoy-gateway
    - gateway-namespace
    manifests:
    - apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: SecurityPolicy
      metadata:
        name: team-a
        namespace: serving-system
      spec:
        apiKeyAuth:
          credentialRefs:
          - name: team-a-keys
          extractFrom:
          - headers:
            - Authorization
          forwardClientIDHeader: x-caller
          sanitize: true
        targetRefs:
        - group: gateway.networking.k8s.io
          kind: Gateway
          name: inference-gateway
          sectionName: team-a
    - apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: SecurityPolicy
      metadata:
        name: team-b
        namespace: serving-system
      spec:
        apiKeyAuth:
          credentialRefs:
          - name: team-b-keys
          extractFrom:
          - headers:
            - Authorization
          forwardClientIDHeader: x-caller
          sanitize: true
        targetRefs:
        - group: gateway.networking.k8s.io
          kind: Gateway
          name: inference-gateway
          sectionName: team-b
    name: api-keys
  gateway:
    listeners:
    - allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchLabels:
              kubernetes.io/metadata.name: team-a
      hostname: team-a.models.example.com
      name: team-a
      port: 443
      protocol: HTTPS
      tls:
        certificateRefs:
        - name: models-tls
    - allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchLabels:
              kubernetes.io/metadata.name: team-b
      hostname: team-b.models.example.com
      name: team-b
      port: 443
      protocol: HTTPS
      tls:
        certificateRefs:
        - name: models-tls
  secrets:
  - key: kubeconfig
    name: workload
    type: Kubeconfig
