import { conditionOf, manifest } from '../../../testkit/model/index.ts';

export const TARGET = 'ConfigMap default/settings';

export const settings = (data: object = { a: '1' }) => ({
  ...manifest('ConfigMap', 'settings', 'default'),
  data,
});

const providerConfigRef = { kind: 'ClusterProviderConfig', name: 'workload' };

export const objectOf = (name: string, content: object = settings(), spec: object = {}) => ({
  apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
  kind: 'Object',
  metadata: { name, namespace: 'default' },
  spec: { providerConfigRef, forProvider: { manifest: content }, ...spec },
});

export const releaseOf = (version: string) => ({
  apiVersion: 'helm.m.crossplane.io/v1beta1',
  kind: 'Release',
  metadata: {
    name: 'app',
    namespace: 'default',
    annotations: { 'crossplane.io/composition-resource-name': 'app' },
  },
  spec: {
    providerConfigRef,
    rollbackLimit: 2,
    forProvider: { namespace: 'apps', chart: { name: 'app', version } },
  },
});

export function usageOf(of: string, by: string, replayDeletion = true) {
  const end = (name: string) => ({
    apiVersion: objectOf(name).apiVersion,
    kind: 'Object',
    resourceRef: { name },
  });
  return {
    apiVersion: 'protection.crossplane.io/v1beta1',
    kind: 'Usage',
    metadata: { name: `${of}-by-${by}`, namespace: 'default' },
    spec: { of: end(of), by: end(by), replayDeletion },
  };
}

/** The statuses of Ready and Synced. */
export const health = (object: any) => ['Ready', 'Synced'].map((type) => conditionOf(object, type)?.status);
