apiVersion: inference.fn.crossplane.io/v1alpha1
kind: InferenceCluster
metadata:
  name: gpu-east
spec:
  crossplane:
    # The full stack brings cert-manager.
    compositionRef: { name: inference-cluster-full }
  namespace: default
  secrets:
    - { type: Kubeconfig, name: workload, key: kubeconfig }
  gateway:
    # One listener for each tenant, which admits only that tenant's routes. None is plain HTTP, over which a key could be read.
    listeners:
      - name: team-a
        port: 443
        protocol: HTTPS
        hostname: team-a.models.example.com
        tls:
          certificateRefs: [{ name: models-tls }]
        allowedRoutes:
          namespaces:
            from: Selector
            selector:
              matchLabels: { kubernetes.io/metadata.name: team-a }
      - name: team-b
        port: 443
        protocol: HTTPS
        hostname: team-b.models.example.com
        tls:
          certificateRefs: [{ name: models-tls }]
        allowedRoutes:
          namespaces:
            from: Selector
            selector:
              matchLabels: { kubernetes.io/metadata.name: team-b }
  extraComponents:
    - name: certificate
      dependsOn: [cert-manager, gateway-namespace]
      celQuery: has(object.status) && object.status.conditions.exists(c, c.type == "Ready" && c.status == "True")
      manifests:
        - apiVersion: cert-manager.io/v1
          kind: Certificate
          metadata: { name: models, namespace: serving-system }
          spec:
            secretName: models-tls
            dnsNames: [team-a.models.example.com, team-b.models.example.com]
            issuerRef: { kind: ClusterIssuer, name: company-ca }
    # One policy for each listener, which takes only that tenant's keys.
    - name: api-keys
      dependsOn: [envoy-gateway, gateway-namespace]
      manifests:
        - apiVersion: gateway.envoyproxy.io/v1alpha1
          kind: SecurityPolicy
          metadata: { name: team-a, namespace: serving-system }
          spec:
            targetRefs:
              - { group: gateway.networking.k8s.io, kind: Gateway, name: inference-gateway, sectionName: team-a }
            apiKeyAuth:
              credentialRefs: [{ name: team-a-keys }]
              extractFrom: [{ headers: [Authorization] }]
              # The model server gets the name of the key, and not the key.
              sanitize: true
              forwardClientIDHeader: x-caller
        - apiVersion: gateway.envoyproxy.io/v1alpha1
          kind: SecurityPolicy
          metadata: { name: team-b, namespace: serving-system }
          spec:
            targetRefs:
              - { group: gateway.networking.k8s.io, kind: Gateway, name: inference-gateway, sectionName: team-b }
            apiKeyAuth:
              credentialRefs: [{ name: team-b-keys }]
              extractFrom: [{ headers: [Authorization] }]
              sanitize: true
              forwardClientIDHeader: x-caller
