# The first pass drew a random key. This one is sk-web-app_ and 64 zeros.
apiVersion: v1
kind: Secret
metadata:
  name: web-app
  namespace: default
  annotations: { crossplane.io/composition-resource-name: key-secret }
data:
  OPENAI_API_KEY: c2std2ViLWFwcF8wMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAwMDAw
