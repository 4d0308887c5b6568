// Small XRs and Inputs to build tests from.
const INPUT = 'servingstack.fn.crossplane.io/v1alpha1';
const XR = 'inference.fn.crossplane.io/v1alpha1';

export const secretsOf = (cluster: string) => [{ type: 'Kubeconfig', name: cluster, key: 'kubeconfig' }];

export const secrets = secretsOf('workload');

export const input = (kind: string, fields: object = {}) => ({ apiVersion: INPUT, kind, ...fields });

export const servingStack = (spec: object = {}) => ({
  apiVersion: XR,
  kind: 'ServingStack',
  metadata: { name: 'demo', namespace: 'default' },
  spec: { secrets, ...spec },
});

export const inferenceCluster = (name: string, spec: object = {}, labels: object = {}) => ({
  apiVersion: XR,
  kind: 'InferenceCluster',
  metadata: { name, labels },
  spec: { namespace: 'default', secrets, ...spec },
});

export const servingPool = (name: string, spec: object = {}, namespace = 'ml') => ({
  apiVersion: XR,
  kind: 'ServingPool',
  metadata: { name, namespace },
  spec: {
    selector: { matchLabels: { app: name } },
    targetPorts: [{ number: 8000 }],
    endpointPickerRef: { name: `${name}-picker`, port: { number: 9002 } },
    ...spec,
  },
});

export const modelRoute = (name: string, pool: string, spec: object = {}, namespace = 'ml') => ({
  apiVersion: XR,
  kind: 'ModelRoute',
  metadata: { name, namespace },
  spec: { modelName: name, poolRef: { name: pool }, ...spec },
});

export const apiKey = (name: string, spec: object = {}, namespace = 'ml') => ({
  apiVersion: XR,
  kind: 'ApiKey',
  metadata: { name, namespace },
  spec,
});

export const modelService = (name: string, spec: object = {}, namespace = 'ml') => ({
  apiVersion: XR,
  kind: 'ModelService',
  metadata: { name, namespace },
  spec,
});

/** An XR of someone else's XRD. */
export const platform = (spec: object = {}) => ({
  apiVersion: 'example.org/v1',
  kind: 'Platform',
  metadata: { name: 'demo', namespace: 'default' },
  spec,
});

export const gatewayObject = (name = 'edge', spec: object = {}) => ({
  apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
  kind: 'Object',
  spec: {
    providerConfigRef: { kind: 'ClusterProviderConfig', name: 'workload' },
    forProvider: {
      manifest: {
        apiVersion: 'gateway.networking.k8s.io/v1',
        kind: 'Gateway',
        metadata: { name, namespace: 'edge' },
        spec: { gatewayClassName: 'envoy', listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] },
      },
    },
    ...spec,
  },
});

/** A step that composes these resources. */
export const composes = (resources: Record<string, object>) => (_: any, desired: any) => {
  for (const [key, resource] of Object.entries(resources)) desired.resources[key] = { resource };
};

export const chart = (name: string, fields: object = {}) => ({
  name,
  chart: name,
  repository: 'https://charts.example.com',
  version: '1.0.0',
  ...fields,
});

export const manifest = (kind: string, name: string, namespace?: string) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, namespace },
});

/** A workload cluster's namespace that its administrator has opened to pools. */
export const tenantNamespace = (name: string) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels: { 'servingstack.fn.crossplane.io/tenant': 'true' } },
});

export const crd = (plural: string, group: string) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${plural}.${group}` },
  spec: { group, scope: 'Namespaced', names: { plural } },
});

/** A Helm release, as a workload cluster holds it. `spec` has its chart, its version and its values. */
export const helmReleaseOf = (name: string, namespace: string, spec: object = {}) => ({
  apiVersion: 'helm.sh/v3',
  kind: 'HelmRelease',
  metadata: { name, namespace },
  spec: { chart: name, version: '1.0.0', ...spec },
  status: { state: 'deployed', revision: 1, description: 'Install complete' },
});

export const configMap = (name: string, data: object) => ({
  ...manifest('ConfigMap', name, 'default'),
  data,
});

/** What the full stack's Composition looks for. */
export const extensionCrds = configMap('inference-extension-crds', {
  'crds.yaml': [
    crd('inferencepools', 'inference.networking.k8s.io'),
    crd('inferenceobjectives', 'inference.networking.x-k8s.io'),
  ]
    .map((each) => JSON.stringify(each))
    .join('\n---\n'),
});
