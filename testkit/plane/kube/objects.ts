export interface Kind {
  apiVersion: string;
  kind: string;
}

/** Names an object. Any manifest, and any object that was read, is a reference to itself. */
export interface Ref extends Kind {
  metadata: { name: string; namespace?: string };
}

export interface KubeObject extends Kind {
  metadata: Ref['metadata'] & Record<string, any>;
  [field: string]: any;
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
  observedGeneration?: number;
}

const group = <Name extends string>(apiVersion: string, ...names: Name[]) =>
  Object.fromEntries(names.map((kind) => [kind, { apiVersion, kind }])) as Record<Name, Kind>;

export const kinds = {
  ...group('v1', 'ConfigMap', 'Event', 'Namespace', 'Node', 'Pod', 'Secret', 'Service', 'ServiceAccount'),
  ...group('apps/v1', 'Deployment'),
  ...group('rbac.authorization.k8s.io/v1', 'ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding'),
  ...group('discovery.k8s.io/v1', 'EndpointSlice'),
  ...group('apiextensions.k8s.io/v1', 'CustomResourceDefinition'),
  ...group('apiextensions.crossplane.io/v1', 'Composition'),
  ...group('apiextensions.crossplane.io/v2', 'CompositeResourceDefinition'),
  ...group(
    'pkg.crossplane.io/v1',
    'Configuration',
    'ConfigurationRevision',
    'Function',
    'FunctionRevision',
    'ProviderRevision',
  ),
  ...group('protection.crossplane.io/v1beta1', 'Usage', 'ClusterUsage'),
  ...group(
    'kubernetes.m.crossplane.io/v1alpha1',
    'Object',
    'ProviderConfig',
    'ClusterProviderConfig',
    'ProviderConfigUsage',
  ),
  ...group('helm.m.crossplane.io/v1beta1', 'Release'),
  HelmProviderConfig: { apiVersion: 'helm.m.crossplane.io/v1beta1', kind: 'ProviderConfig' },
  HelmClusterProviderConfig: { apiVersion: 'helm.m.crossplane.io/v1beta1', kind: 'ClusterProviderConfig' },
  ...group('gateway.networking.k8s.io/v1', 'Gateway', 'GatewayClass', 'HTTPRoute'),
  ...group('gateway.envoyproxy.io/v1alpha1', 'EnvoyProxy', 'Backend', 'BackendTrafficPolicy'),
  ...group('inference.networking.k8s.io/v1', 'InferencePool'),
  ...group(
    'inference.fn.crossplane.io/v1alpha1',
    'InferenceCluster',
    'ServingStack',
    'ServingPool',
    'ModelRoute',
    'ModelService',
    'ClusterSet',
    'ApiKey',
  ),
};

export const ref = ({ apiVersion, kind }: Kind, name: string, namespace?: string): Ref => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
});

export const condition = (object: KubeObject | undefined, type: string): Condition | undefined =>
  object?.status?.conditions?.find((each: Condition) => each.type === type);

export const isTrue = (object: KubeObject | undefined, type: string) =>
  condition(object, type)?.status === 'True';

/** The key under which a function composed the object. */
export const resourceKey = (object: KubeObject): string | undefined =>
  object.metadata.annotations?.['crossplane.io/composition-resource-name'];

export const base64 = (data: string | Buffer) => Buffer.from(data).toString('base64');
