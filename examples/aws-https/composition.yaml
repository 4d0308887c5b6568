apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: serving-stack-aws-https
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
            # Programmed also holds the XR back while a listener lacks its certificate.
            readiness:
              require: Programmed
            service:
              loadBalancerClass: service.k8s.aws/nlb
              annotations:
                service.beta.kubernetes.io/aws-load-balancer-scheme: internal
                service.beta.kubernetes.io/aws-load-balancer-nlb-target-type: ip
        components:
          - name: cert-manager
            chart: cert-manager
            repository: https://charts.jetstack.io
            version: v1.17.1
            values:
              crds: { enabled: true, keep: true }
              serviceAccount:
                annotations:
                  eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/cert-manager

          - name: issuer
            dependsOn: [cert-manager]
            manifests:
              - apiVersion: cert-manager.io/v1
                kind: ClusterIssuer
                metadata: { name: letsencrypt }
                spec:
                  acme:
                    server: https://acme-v02.api.letsencrypt.org/directory
                    privateKeySecretRef: { name: letsencrypt-account }
                    # An HTTP challenge cannot reach an internal load balancer.
                    solvers:
                      - dns01: { route53: { region: us-east-1 } }

          - name: certificate
            dependsOn: [issuer, gateway-namespace]
            celQuery: |
              has(object.status) && has(object.status.conditions) &&
              object.status.conditions.exists(c, c.type == "Ready" && c.status == "True")
            manifests:
              # Each XR patches in its own dnsNames.
              - apiVersion: cert-manager.io/v1
                kind: Certificate
                metadata: { name: inference-tls, namespace: serving-system }
                spec:
                  secretName: inference-tls
                  issuerRef: { kind: ClusterIssuer, name: letsencrypt }

          - name: gateway
            dependsOn: [certificate]
