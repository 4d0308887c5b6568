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
    # No plain HTTP listener, over which a key could be read.
    listeners:
      - name: https
        port: 443
        protocol: HTTPS
        hostname: models.example.com
        tls:
          certificateRefs: [{ name: models-tls }]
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
            dnsNames: [models.example.com]
            issuerRef: { kind: ClusterIssuer, name: company-ca }
    - name: api-key
      dependsOn: [envoy-gateway, gateway-namespace]
      manifests:
        - apiVersion: gateway.envoyproxy.io/v1alpha1
          kind: SecurityPolicy
          metadata: { name: api-key, namespace: serving-system }
          spec:
            targetRefs:
              - { group: gateway.networking.k8s.io, kind: Gateway, name: inference-gateway }
            apiKeyAuth:
              credentialRefs: [{ name: api-keys }]
              extractFrom: [{ headers: [Authorization] }]
