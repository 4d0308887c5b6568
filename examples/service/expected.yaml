---
apiVersion: inference.fn.crossplane.io/v1alpha1
kind: ModelService
metadata:
  name: models
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-door-filter-healthy
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-door-filter-host
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-door-filter-no-model
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-door-filter-unavailable
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-door-filter-wrong-key
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-front-door-gpu-east-dd1ef01e
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-hop-backend-gpu-east-8eb5f000
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-hop-backend-gpu-west-ddcdb5b3
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-list-route-0-gpu-east-01825008
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-model-list-all
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-model-policy-chat
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-model-route-chat-gpu-east-80a19401
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: models-namespace-gpu-east
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      name: models-usage-config-by-front-door-gpu-east-673b463d
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: '0 of 1 front doors are ready. gpu-east: HTTPRoute.gateway.networking.k8s.io
      default/models.door-75f1bdab5fc394019ec56cc506c2b1764d389d.model-service is
      Claiming: it waits for the provider to create it, or find it.'
    reason: WaitingForRoutes
    status: "False"
    type: FrontDoorsReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Serving on 0 of 1 clusters. gpu-east (NotRouted): HTTPRoute.gateway.networking.k8s.io
      default/models.door-75f1bdab5fc394019ec56cc506c2b1764d389d.model-service is
      Claiming: it waits for the provider to create it, or find it. 1 of 1 models
      serve.'
    reason: NotRouted
    status: "False"
    type: Serving
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'gpu-east does not accept 1 key yet: HTTPRoute.gateway.networking.k8s.io
      default/models.door-75f1bdab5fc394019ec56cc506c2b1764d389d.model-service is
      Claiming: it waits for the provider to create it, or find it.'
    reason: WaitingForEndpoints
    status: "False"
    type: KeysApplied
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Creating
    status: "False"
    type: Ready
  endpoints:
  - address: 10.20.0.10
    cluster: gpu-east
    healthUrl: http://10.20.0.10/default.models/v1/healthz
    keys: none
    ready: false
    since: "2024-01-01T00:00:00.000Z"
    state: NotRouted
    url: http://10.20.0.10/default.models/v1
  models:
  - name: meta-llama/Llama-3.1-8B-Instruct
    route: chat
    state: Serving
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: door-filter-healthy_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-door-filter-healthy
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: HTTPRouteFilter
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: service-models-healthy-9b324c18242b53a7
        namespace: default
      spec:
        directResponse:
          body:
            inline: '{"status":"ok"}'
            type: Inline
          contentType: application/json
          statusCode: 200
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: door-filter-host_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-door-filter-host
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: HTTPRouteFilter
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: service-models-host-f8bb248ccb973475
        namespace: default
      spec:
        urlRewrite:
          hostname:
            type: Backend
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: door-filter-no-model_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-door-filter-no-model
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: HTTPRouteFilter
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: service-models-no-model-326fd5a69ece5b48
        namespace: default
      spec:
        directResponse:
          body:
            inline: '{"error":{"message":"The model does not exist, this key may not
              call it, or it does not serve this path. GET /v1/models lists those
              that serve.","type":"invalid_request_error","param":"model","code":"model_not_found"}}'
            type: Inline
          contentType: application/json
          statusCode: 404
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: door-filter-unavailable_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-door-filter-unavailable
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: HTTPRouteFilter
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: service-models-unavailable-f57ad0d413d670c6
        namespace: default
      spec:
        directResponse:
          body:
            inline: '{"error":{"message":"No cluster can take this request now.","type":"server_error","param":null,"code":"unavailable"}}'
            type: Inline
          contentType: application/json
          statusCode: 503
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: door-filter-wrong-key_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-door-filter-wrong-key
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: HTTPRouteFilter
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: service-models-wrong-key-285c51316e843849
        namespace: default
      spec:
        directResponse:
          body:
            inline: '{"error":{"message":"The API key is missing, is wrong, or does
              not open this URL. Send it as Authorization: Bearer KEY.","type":"invalid_request_error","param":null,"code":"invalid_api_key"}}'
            type: Inline
          contentType: application/json
          statusCode: 401
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: front-door-gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-front-door-gpu-east-dd1ef01e
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: models.door-75f1bdab5fc394019ec56cc506c2b1764d389d.model-service
        namespace: default
      spec:
        parentRefs:
        - name: inference-gateway
          namespace: serving-system
        rules:
        - filters:
          - extensionRef:
              group: gateway.envoyproxy.io
              kind: HTTPRouteFilter
              name: service-models-no-model-326fd5a69ece5b48
            type: ExtensionRef
          matches:
          - headers:
            - name: x_key_digest
              type: RegularExpression
              value: 0123456789abcdef0123456789abcdef
            path:
              type: PathPrefix
              value: /default.models
        - filters:
          - extensionRef:
              group: gateway.envoyproxy.io
              kind: HTTPRouteFilter
              name: service-models-no-model-326fd5a69ece5b48
            type: ExtensionRef
          matches:
          - headers:
            - name: x_key_digest
              type: RegularExpression
              value: none^
            path:
              type: PathPrefix
              value: /default.models
        - filters:
          - extensionRef:
              group: gateway.envoyproxy.io
              kind: HTTPRouteFilter
              name: service-models-unavailable-f57ad0d413d670c6
            type: ExtensionRef
          matches:
          - path:
              type: Exact
              value: /default.models/v1/healthz
        - filters:
          - extensionRef:
              group: gateway.envoyproxy.io
              kind: HTTPRouteFilter
              name: service-models-wrong-key-285c51316e843849
            type: ExtensionRef
          matches:
          - path:
              type: PathPrefix
              value: /default.models
  managementPolicies:
  - Observe
  - Create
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
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: hop-backend-gpu-east-8eb5f000_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-hop-backend-gpu-east-8eb5f000
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: Backend
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: service-models-to-gpu-east-8eb5f000-5d7c0bc4a5f14607
        namespace: default
      spec:
        appProtocols:
        - gateway.envoyproxy.io/h2c
        endpoints:
        - ip:
            address: 10.20.0.10
            port: 80
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: hop-backend-gpu-west-ddcdb5b3_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-hop-backend-gpu-west-ddcdb5b3
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: Backend
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: service-models-to-gpu-west-ddcdb5b3-ccb4bea17a25b03e
        namespace: default
      spec:
        appProtocols:
        - gateway.envoyproxy.io/h2c
        endpoints:
        - ip:
            address: 10.30.0.10
            port: 80
        fallback: true
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: list-route-0_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
    servingstack.fn.crossplane.io/intended-policies: '*'
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-list-route-0-gpu-east-01825008
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: models.0-1fdb6e08edf239007b5f8ccb842cbdb2547c9e462152f624e.lists
        namespace: default
      spec:
        parentRefs:
        - name: inference-gateway
          namespace: serving-system
        rules:
        - filters:
          - extensionRef:
              group: gateway.envoyproxy.io
              kind: HTTPRouteFilter
              name: service-models-models-all-e1cdca3e5d28d651
            type: ExtensionRef
          matches:
          - headers:
            - name: x_key_digest
              type: RegularExpression
              value: 0123456789abcdef0123456789abcdef
            method: GET
            path:
              type: Exact
              value: /default.models/v1/models
  managementPolicies:
  - Observe
  - Create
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
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: model-list-all_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-model-list-all
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: HTTPRouteFilter
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: service-models-models-all-e1cdca3e5d28d651
        namespace: default
      spec:
        directResponse:
          body:
            inline: '{"object":"list","data":[]}'
            type: Inline
          contentType: application/json
          statusCode: 200
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: model-policy-chat_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-model-policy-chat
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.envoyproxy.io/v1alpha1
      kind: BackendTrafficPolicy
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: models.chat-97a2c59a754d73a381ce2a26385635e8a1296a3395edeb.model
        namespace: default
      spec:
        circuitBreaker:
          maxConnections: 10000
          maxParallelRequests: 10000
          maxParallelRetries: 10000
          maxPendingRequests: 10000
        dns:
          dnsRefreshRate: 5s
          respectDnsTtl: false
        healthCheck:
          active:
            healthyThreshold: 1
            http:
              expectedStatuses:
              - 200
              - 204
              - 404
              - 405
              method: HEAD
              path: /default/chat/healthz
            interval: 2s
            timeout: 3s
            type: HTTP
            unhealthyThreshold: 2
          panicThreshold: 1
          passive:
            baseEjectionTime: 5s
            consecutive5XxErrors: 2
            consecutiveGatewayErrors: 1
            interval: 1s
            maxEjectionPercent: 100
        http2:
          connectionKeepalive:
            interval: 3s
            timeout: 2500ms
          initialConnectionWindowSize: 16Mi
          initialStreamWindowSize: 4Mi
        mergeType: StrategicMerge
        retry:
          numAttemptsPerPriority: 2
          numRetries: 3
          perRetry:
            backOff:
              baseInterval: 20ms
              maxInterval: 100ms
          retryOn:
            httpStatusCodes:
            - 401
            - 404
            - 500
            - 503
            triggers:
            - connect-failure
            - reset
            - refused-stream
            - retriable-status-codes
        targetRefs:
        - group: gateway.networking.k8s.io
          kind: HTTPRoute
          name: models.chat-97a2c59a754d73a381ce2a26385635e8a1296a3395edeb.model
        timeout:
          tcp:
            connectTimeout: 3s
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
  readiness:
    celQuery: '!has(object.status) || !has(object.status.ancestors) || !object.status.ancestors.exists(a,
      a.conditions.exists(c, c.type == "Accepted" && c.status == "False"))'
    policy: DeriveFromCelQuery
  watch: true
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: model-route-chat_gpu-east
    crossplane.io/poll-interval: 60s
    servingstack.fn.crossplane.io/cluster-selector: 4f53cda18c
    servingstack.fn.crossplane.io/intended-policies: '*'
    servingstack.fn.crossplane.io/route-created: ""
  labels:
    crossplane.io/composite: models
    servingstack.fn.crossplane.io/cluster: gpu-east
    servingstack.fn.crossplane.io/cluster-deletion-policy: Delete
    servingstack.fn.crossplane.io/owner: 1f79cbb6709ca4f5ea4b4343553df626
  name: models-model-route-chat-gpu-east-80a19401
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: gateway.networking.k8s.io/v1
      kind: HTTPRoute
      metadata:
        annotations:
          servingstack.fn.crossplane.io/owner: ModelService.inference.fn.crossplane.io
            default/models on gpu-east
        name: models.chat-97a2c59a754d73a381ce2a26385635e8a1296a3395edeb.model
        namespace: default
      spec:
        parentRefs:
        - name: inference-gateway
          namespace: serving-system
        rules:
        - backendRefs:
          - group: gateway.envoyproxy.io
            kind: Backend
            name: service-models-to-gpu-east-8eb5f000-5d7c0bc4a5f14607
            weight: 1
          - group: gateway.envoyproxy.io
            kind: Backend
            name: service-models-to-gpu-west-ddcdb5b3-ccb4bea17a25b03e
            weight: 1
          filters:
          - type: URLRewrite
            urlRewrite:
              path:
                replacePrefixMatch: /default/chat/v1
                type: ReplacePrefixMatch
          - extensionRef:
              group: gateway.envoyproxy.io
              kind: HTTPRouteFilter
              name: service-models-host-f8bb248ccb973475
            type: ExtensionRef
          - requestHeaderModifier:
              remove:
              - x_key_digest
              - x_model
              - x_key_scope
              set:
              - name: x-hide-key
                value: "true"
            type: RequestHeaderModifier
          matches:
          - headers:
            - name: x_model
              type: Exact
              value: meta-llama/Llama-3.1-8B-Instruct
            - name: x_key_scope
              type: RegularExpression
              value: all
            path:
              type: PathPrefix
              value: /default.models/v1
          timeouts:
            request: 0s
  managementPolicies:
  - Observe
  - Create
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
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: namespace-gpu-east
    crossplane.io/poll-interval: 60s
  labels:
    crossplane.io/composite: models
  name: models-namespace-gpu-east
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          servingstack.fn.crossplane.io/tenant: "true"
        name: default
  managementPolicies:
  - Observe
  - Create
  - Update
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    crossplane.io/composition-resource-name: usage-config-by-front-door-gpu-east
  labels:
    crossplane.io/composite: models
  name: models-usage-config-by-front-door-gpu-east-673b463d
  namespace: default
  ownerReferences:
  - apiVersion: inference.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ModelService
    name: models
    uid: 086e78b1-73b0-5bb0-9053-4b2b02a65ece
spec:
  by:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    resourceRef:
      name: models-front-door-gpu-east-dd1ef01e
  of:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ClusterProviderConfig
    resourceRef:
      name: gpu-east
      namespace: ""
  replayDeletion: false
