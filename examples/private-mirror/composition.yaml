apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: serving-stack-mirrored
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
        components:
          - name: envoy-gateway
            repository: oci://mirror.example.com/charts
            # Stated, so that it stays the version that the mirror holds, and that of the image below.
            version: v1.10.0
            # On the control plane, in the XR's namespace.
            pullSecretRef:
              name: chart-mirror
            values:
              global:
                images:
                  envoyGateway:
                    image: mirror.example.com/envoyproxy/gateway:v1.10.0
                    # On the workload cluster, in envoy-gateway-system.
                    pullSecrets: [{ name: image-mirror }]
        defaults:
          patches:
            # The controller creates the proxy pods, from the EnvoyProxy.
            gateway-proxy:
              spec:
                forProvider:
                  manifest:
                    spec:
                      provider:
                        kubernetes:
                          envoyDeployment:
                            container:
                              imageRepository: mirror.example.com/envoyproxy/envoy
                            pod:
                              imagePullSecrets: [{ name: image-mirror }]
