// Makes the real provider-kubernetes report each error whose text src/resources/provider-errors.ts matches on.
// provider-helm is a stand-in here. Helm's own words for a conflict between CRDs are tested in e2e/helm.
import * as errors from '../../../src/resources/provider-errors.ts';
import { condition, kinds, type Plane, ref } from '../../../testkit/plane/index.ts';
import { PATIENCE } from '../cluster/cluster.ts';

const NAME = 'errors';

const configMap = (name: string, namespace = 'default', fields: object = {}) => ({
  ...ref(kinds.ConfigMap, name, namespace),
  ...fields,
});

const ADMISSION = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name: NAME } };
const DENY = [
  {
    ...ADMISSION,
    kind: 'ValidatingAdmissionPolicy',
    spec: {
      matchConstraints: {
        resourceRules: [
          { apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'], operations: ['CREATE'] },
        ],
      },
      validations: [{ expression: "object.metadata.name != 'denied'" }],
    },
  },
  {
    ...ADMISSION,
    kind: 'ValidatingAdmissionPolicyBinding',
    spec: { policyName: NAME, validationActions: ['Deny'] },
  },
];

/** The names of the tests in provider-errors.ts that hold for an error. */
const readingsOf = (error: string) =>
  Object.entries(errors)
    .filter(([name, says]) => name.startsWith('says') && says(error))
    .map(([name]) => name)
    .sort();

export async function providerErrorsAreRecognised(plane: Plane): Promise<void> {
  const { kube } = plane;
  const workload = await plane.addWorkload(NAME, { controller: false });
  for (const each of DENY) await workload.kube.apply(each);
  await plane.writeKubeconfig(workload, NAME, 'workload');
  const from = (name: string) => ({
    source: 'Secret',
    secretRef: { namespace: NAME, name, key: 'kubeconfig' },
  });
  const configs = {
    working: { credentials: from('workload') },
    'no-secret': { credentials: from('absent') },
    'bad-identity': {
      credentials: from('workload'),
      identity: { type: 'AzureServicePrincipalCredentials', source: 'InjectedIdentity' },
    },
  };
  for (const [name, spec] of Object.entries(configs))
    await kube.apply({ ...ref(kinds.ProviderConfig, name, NAME), spec });

  await workload.kube.apply(configMap('immutable', 'default', { immutable: true, data: { a: '1' } }));
  const ending = ref(kinds.Namespace, 'ending');
  for (const each of [ending, ref(kinds.Namespace, 'full')]) await workload.kube.apply(each);
  const held = configMap('held', 'ending');
  await workload.kube.apply({ ...held, metadata: { ...held.metadata, finalizers: ['example.org/held'] } });
  await workload.kube.delete(ending);
  const none = { configmaps: '0' };
  const quota = ref({ apiVersion: 'v1', kind: 'ResourceQuota' }, 'none', 'full');
  await workload.kube.apply({ ...quota, spec: { hard: none } });
  await workload.kube.patchStatus(quota, { hard: none, used: none });

  let count = 0;
  async function errorOf(manifest: object, { config = 'working', policies = ['Observe', 'Create'] } = {}) {
    const object = await kube.apply({
      ...ref(kinds.Object, `error-${++count}`, NAME),
      spec: {
        managementPolicies: policies,
        providerConfigRef: { kind: 'ProviderConfig', name: config },
        forProvider: { manifest },
      },
    });
    const failed = await kube.waitFor(
      object,
      (now) => condition(now, 'Synced')?.status === 'False',
      PATIENCE,
    );
    await kube.delete(object);
    return condition(failed, 'Synced')!.message!;
  }
  async function expectRead(error: Promise<string>, text: string, readings: string[], advice?: string) {
    const message = await error;
    expect({ message, readings: readingsOf(message), advice: errors.adviceFor(message) }).toEqual({
      message: expect.stringContaining(text),
      readings,
      advice: advice && expect.stringContaining(advice),
    });
  }

  const [refused, unseen] = ['saysManifestIsRefused', 'saysObserveFailed'];
  const absent = configMap('absent');
  await expectRead(errorOf(absent, { policies: ['Observe'] }), 'does not exist', ['saysTargetIsMissing']);
  const edited = configMap('immutable', 'default', { data: { a: '2' } });
  await expectRead(errorOf(edited), 'is invalid', ['saysDryRunFailed', refused, unseen]);
  await expectRead(errorOf({ ...absent, kind: 'Unheard' }), 'no matches for kind', [refused, unseen]);
  const pool = ref(kinds.InferencePool, 'pool', 'default');
  await expectRead(errorOf(pool), 'no matches for kind "InferencePool"', [refused, unseen]);
  await expectRead(errorOf(configMap('a', 'full')), 'exceeded quota', [refused]);
  await expectRead(errorOf(configMap('a', 'ending')), 'being terminated', [refused]);
  await expectRead(errorOf(configMap('denied')), 'denied request', [refused]);
  await expectRead(
    errorOf(absent, { config: 'no-secret' }),
    'connect failed',
    [unseen],
    'create that Secret',
  );
  await expectRead(
    errorOf(absent, { config: 'bad-identity' }),
    'connect failed',
    [unseen],
    'another identity',
  );
  await workload.stop();
  await expectRead(errorOf(absent), 'connection refused', [unseen]);
}
