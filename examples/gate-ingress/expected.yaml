---
apiVersion: platform.example.org/v1
kind: ModelHost
metadata:
  name: east
  namespace: default
spec:
  crossplane:
    resourceRefs:
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-ingress
    - apiVersion: kubernetes.m.crossplane.io/v1alpha1
      kind: Object
      name: east-ingress-observer-0c3d89e5
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: The Ingress has an address and passes its gate.
    reason: Available
    status: "True"
    type: GatewayReady
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: Available
    status: "True"
    type: Ready
  gateway:
    address: lb-1.elb.example.com
    url: https://models.example.com
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: ingress
  labels:
    crossplane.io/composite: east
  name: east-ingress
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: ModelHost
    name: east
    uid: a31cbfc5-f99c-5a9d-b828-d82899963623
spec:
  forProvider:
    manifest:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: models
        namespace: ml
      spec:
        ingressClassName: alb
        rules:
        - host: models.example.com
          http:
            paths:
            - backend:
                service:
                  name: vllm
                  port:
                    number: 8000
              path: /
              pathType: Prefix
        tls:
        - hosts:
          - models.example.com
          secretName: models-tls
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
  readiness:
    celQuery: |-
      has(object.status) && has(object.status.loadBalancer) && has(object.status.loadBalancer.ingress)
      && object.status.loadBalancer.ingress.exists(a, [has(a.ip) ? a.ip : "", has(a.hostname) ? a.hostname : ""].exists(v, !v.matches("^(?:[0.:]+)$") && !(v.contains("::") && v.matches("^(?::*([^:]+:+){6}([^:]+:+[^:]|[^:]*[.]).*)$")) && (
        v.matches("^(?:([0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.])*[0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?[.]?)$") && size(v) <= 253 && !v.matches("^(?:(.*[.])?[0-9]+[.]?)$")
        || v.matches("^(?:(([0-9A-Fa-f]{1,4}:){6}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}:)*)?((25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9])[.]){3}(25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9]))$")
        || v.matches("^(?:([0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}|([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?::([0-9A-Fa-f]{1,4}(:[0-9A-Fa-f]{1,4})*)?)$"))))
    policy: DeriveFromCelQuery
  watch: true
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: ingress-observer
    crossplane.io/poll-interval: 30s
    servingstack.fn.crossplane.io/wake: synced=true uid=none
  labels:
    crossplane.io/composite: east
  name: east-ingress-observer-0c3d89e5
  namespace: default
  ownerReferences:
  - apiVersion: platform.example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: ModelHost
    name: east
    uid: a31cbfc5-f99c-5a9d-b828-d82899963623
spec:
  forProvider:
    manifest:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: models
        namespace: ml
  managementPolicies:
  - Observe
  providerConfigRef:
    kind: ClusterProviderConfig
    name: gpu-east
