---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelRoute
metadata:
  name: chat
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: chat-route-gpu-east-54dd91f9
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: chat-usage-config-by-route-gpu-east-cfc4ff7e
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Placed on 1 of 2 wanted clusters. gpu-west: no address (AddressNotAssigned).'
    reason: InsufficientCapacity
    status: "False"
    type: ReplicasScheduled
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 1 of 1 endpoints are ready.
    reason: Available
    status: "True"
    type: RoutesReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Serving on 1 of 1 clusters. Placed on 1 of 2 wanted clusters. gpu-west:
      no address (AddressNotAssigned).'
    reason: Serving
    status: "True"
    type: Serving
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
  endpoints:
  - address: 203.0.113.10
    cluster: gpu-east
    ready: true
    since: "2024-01-01T00:00:00.000Z"
    state: Serving
    url: http://203.0.113.10/default/chat/v1
  placedOn: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: route-gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
    servingstack.fn.crossplane.io/model-name: llama-3-8b
    servingstack.fn.crossplane.io/route: chat
    servingstack.fn.crossplane.io/route-created: ""
  labels:
    crossplane.io/composite: chat
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/model: c966abd8120a13c5bab01b3b8519cd29
    servingstack.fn.crossplane.io/owner: e1d0d623819ea4fe199ef7182ed3d6fb
    servingstack.fn.crossplane.io/pool: 97fc76f149cfbfdbeccaa60e56780af9
  name: chat-route-gpu-east-54dd91f9
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelRoute
    name: chat
    uid: ca49af68-9244-5b12-ba20-c3e3a684a879
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelRoute.inference.fn.crossplane.io
            default/chat on gpu-east
        labels:
          servingstack.fn.crossplane.io/gateway: inference-gateway
        name: chat
        namespace: default
      spec:
        parentRefs:
        - name: inference-gateway
          namespace: serving-system
        rules:
        - backendRefs:
          - group: inference.networking.k8s.io
            kind: InferencePool
            name: llama
          filters:
          - type: URLRewrite
            urlRewrite:
              path:
                replacePrefixMatch: /v1
                type: ReplacePrefixMatch
          matches:
          - path:
              type: PathPrefix
              value: /default/chat/v1
          timeouts:
            request: 0s
        - filters:
          - requestRedirect:
              path:
                replaceFullPath: /default/chat/
                type: ReplaceFullPath
            type: RequestRedirect
          matches:
          - path:
              type: RegularExpression
              value: /default/chat/(.*/)?\.\.;.*
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
  readiness:
    celQuery: 'has(object.status) && has(object.status.parents) && [["serving-system","inference-gateway",""]].all(w,
      object.status.parents.exists(p, p.controllerName in ["gateway.envoyproxy.io/gatewayclass-controller"]
      && ("namespace" in p.parentRef ? p.parentRef["namespace"] : object.metadata["namespace"])
      == w[0] && p.parentRef.name == w[1] && ("sectionName" in p.parentRef ? p.parentRef["sectionName"]
      : "") == w[2] && ["Accepted","ResolvedRefs"].all(t, p.conditions.exists(c, c.type
      == t && c.status == "True" && (!has(c.observedGeneration) || c.observedGeneration
      == object.metadata.generation)))))'
    policy: DeriveFromCelQuery
  watch: true
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-config-by-route-gpu-east
  labels:
    crossplane.io/composite: chat
  name: chat-usage-config-by-route-gpu-east-cfc4ff7e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelRoute
    name: chat
    uid: ca49af68-9244-5b12-ba20-c3e3a684a879
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: chat-route-gpu-east-54dd91f9
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ClusterProviderConfig
    resourceRef:
      name: gpu-east
      namespace: ""
  replayDeletion: false
