import { parse, stringify } from 'yaml';
import { condition, kinds, type Plane, ref, type Workload } from '../../../testkit/plane/index.ts';
import { createCluster } from './cluster.ts';

/** These need a chart. Only the first ever reaches the shared cluster, where it adopts the release. */
const WITH_CONTROLLER = { components: {} };

export async function secretElsewhereIsRefused(plane: Plane, workload: Workload): Promise<void> {
  await plane.writeKubeconfig(workload, 'vault', 'far');
  const secret = { type: 'Kubeconfig', name: 'far', key: 'kubeconfig' };
  const cluster = await createCluster(plane, workload, 'elsewhere', {
    spec: { ...WITH_CONTROLLER, adoptOrphans: true, secrets: [{ ...secret, namespace: 'vault' }] },
  });
  await cluster.untilComponents(/secrets\[0\]\.namespace.*copy the Secret to elsewhere/);
  await cluster.settle();
  expect(cluster.versions('Release')).toEqual([]);

  await plane.writeKubeconfig(workload, 'elsewhere', 'far');
  await plane.kube.patch(cluster.xr, { spec: { secrets: [secret] } });
  await cluster.serve('192.0.2.40');
}

/**
 * provider-kubernetes checks the identity's source, then reads the cluster's name from the kubeconfig, and only
 * then looks for AWS credentials. A name that it cannot read stops it there, so it contacts nothing.
 */
export async function awsIdentityIsAccepted(plane: Plane, workload: Workload): Promise<void> {
  const kubeconfig = parse(workload.kubeconfig('provider'));
  kubeconfig.clusters[0].name = kubeconfig.contexts[0].context.cluster = 'arn:aws:eks:us-east-1:0:nameless';
  await plane.kube.apply(ref(kinds.Namespace, 'aws'));
  await plane.kube.apply({
    ...ref(kinds.Secret, 'eks', 'aws'),
    stringData: { config: stringify(kubeconfig) },
  });

  const type = 'AWSWebIdentityCredentials';
  const cluster = await createCluster(plane, workload, 'aws', {
    spec: { ...WITH_CONTROLLER, secrets: [{ type: 'Kubeconfig', name: 'eks', key: 'config' }, { type }] },
  });
  const object = await cluster.object('gateway-namespace', (each) => condition(each, 'Synced'));
  expect(condition(object, 'Synced')?.message).toContain('invalid EKS cluster ARN');

  for (const kind of [kinds.ProviderConfig, kinds.HelmProviderConfig]) {
    const [config] = await plane.kube.list(kind, { namespace: 'aws' });
    expect(config.spec.identity).toEqual({ type, source: 'InjectedIdentity' });
  }
}
