// provider-helm's kinds, with the fields that the stand-in follows. The API server refuses any other field.
import { kinds } from '../../kube/objects.ts';

const GROUP = 'helm.m.crossplane.io';

const text = { type: 'string' };
const flag = { type: 'boolean' };
const integer = { type: 'integer' };
const int32 = { ...integer, format: 'int32' };
const oneOf = (...values: string[]) => ({ ...text, enum: values });
const listOf = (items: object) => ({ type: 'array', items });
const object = (required: object, optional: object = {}) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

const conditions = {
  ...listOf(
    object(
      { type: text, status: text, reason: text, lastTransitionTime: { ...text, format: 'date-time' } },
      { message: text, observedGeneration: integer },
    ),
  ),
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['type'],
};

const chart = object(
  {},
  { name: text, repository: text, version: text, pullSecretRef: object({ name: text }) },
);
const forProvider = object(
  { chart },
  {
    namespace: text,
    values: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    wait: flag,
    waitTimeout: text,
    skipCRDs: flag,
    skipCreateNamespace: flag,
    maxHistory: { ...integer, default: 20 },
  },
);
const releaseSpec = object(
  { forProvider },
  {
    providerConfigRef: {
      ...object({ kind: text, name: text }),
      default: { kind: 'ClusterProviderConfig', name: 'default' },
    },
    managementPolicies: {
      ...listOf(oneOf('*', 'Observe', 'Create', 'Update', 'Delete', 'LateInitialize')),
      default: ['*'],
    },
    rollbackLimit: int32,
  },
);
const atProvider = object({}, { state: text, revision: integer, releaseDescription: text, version: text });
const releaseStatus = object({}, { conditions, atProvider, failed: int32, synced: flag });

const source = oneOf('Secret', 'InjectedIdentity', 'Environment', 'Filesystem', 'None');
const secretRef = object({ namespace: text, name: text, key: text });
const identityType = oneOf(
  'AWSWebIdentityCredentials',
  'AzureServicePrincipalCredentials',
  'AzureWorkloadIdentityCredentials',
  'GoogleApplicationCredentials',
  'NebiusServiceAccountCredentials',
  'UpboundTokens',
);
const configSpec = object(
  { credentials: object({ source }, { secretRef }) },
  { identity: object({ type: identityType, source }, { secretRef }) },
);
const configStatus = object({}, { conditions });

function definition(kind: string, scope: string, spec: object, status: object) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: object({ spec }, { status }) };
  return {
    ...kinds.CustomResourceDefinition,
    metadata: { name: `${plural}.${GROUP}` },
    spec: {
      group: GROUP,
      scope,
      names: { kind, plural },
      versions: [{ name: 'v1beta1', served: true, storage: true, schema, subresources: { status: {} } }],
    },
  };
}

export const helmCrds = [
  definition('Release', 'Namespaced', releaseSpec, releaseStatus),
  definition('ProviderConfig', 'Namespaced', configSpec, configStatus),
  definition('ClusterProviderConfig', 'Cluster', configSpec, configStatus),
];
