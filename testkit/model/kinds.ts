// Which kinds a workload cluster serves, and which of them have a namespace.
import { groupOf } from './objects.ts';

const BUILT_IN_GROUP =
  /^([a-z]*|helm\.sh|(apiextensions|admissionregistration|rbac\.authorization|networking|discovery|scheduling|storage|node|coordination|resource)\.k8s\.io)$/;

const BUILT_IN_CLUSTER_SCOPED = new Set([
  'Namespace',
  'Node',
  'PersistentVolume',
  'CustomResourceDefinition',
  'ClusterRole',
  'ClusterRoleBinding',
  'IngressClass',
  'PriorityClass',
  'RuntimeClass',
  'StorageClass',
  'DeviceClass',
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
]);

export const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };

const pluralOf = (kind: string) =>
  `${kind.toLowerCase()}s`.replace(/([^aeiou])ys$/, '$1ies').replace(/ss$/, 'ses');

/** The name of the CRD that would define this object's kind, or undefined if Kubernetes has it built in. */
export function crdNameOf(object: any): string | undefined {
  const group = groupOf(object);
  return BUILT_IN_GROUP.test(group) ? undefined : `${pluralOf(object.kind)}.${group}`;
}

export const isClusterScoped = ({ kind }: any, crd: any) =>
  crd ? crd.spec?.scope === 'Cluster' : BUILT_IN_CLUSTER_SCOPED.has(kind);

export const crdOf = (kind: string, group: string, scope = 'Namespaced') => ({
  ...CRD,
  metadata: { name: `${pluralOf(kind)}.${group}` },
  spec: { group, scope, names: { plural: pluralOf(kind) } },
});

export const GATEWAY_API_CRDS = [
  crdOf('GatewayClass', 'gateway.networking.k8s.io', 'Cluster'),
  crdOf('Gateway', 'gateway.networking.k8s.io'),
  crdOf('HTTPRoute', 'gateway.networking.k8s.io'),
  crdOf('ReferenceGrant', 'gateway.networking.k8s.io'),
];

export const ENVOY_GATEWAY_CRDS = [
  ...GATEWAY_API_CRDS,
  crdOf('EnvoyProxy', 'gateway.envoyproxy.io'),
  crdOf('HTTPRouteFilter', 'gateway.envoyproxy.io'),
  crdOf('EnvoyExtensionPolicy', 'gateway.envoyproxy.io'),
  crdOf('ClientTrafficPolicy', 'gateway.envoyproxy.io'),
  crdOf('Backend', 'gateway.envoyproxy.io'),
  crdOf('BackendTrafficPolicy', 'gateway.envoyproxy.io'),
];

/** The CRDs that a chart installs. */
export const CHART_CRDS: Record<string, object[]> = {
  'gateway-helm': ENVOY_GATEWAY_CRDS,
  'gateway-crds-helm': ENVOY_GATEWAY_CRDS,
};
