import { eventually } from '../eventually.ts';
import { kinds, ref } from '../kube/objects.ts';
import type { Cluster } from './cluster.ts';
import { NAMESPACE, untilCrossplaneMayManage } from './core.ts';

/**
 * Has the RBAC manager grant what it would for a provider's package: Crossplane may manage the provider's
 * kinds, and the provider gets its own role. It works from a ProviderRevision and its Deployment, so this
 * writes both. Call it while core is stopped, or core would try to pull the package.
 * Returns the path of the provider's kubeconfig.
 */
export async function registerProvider(cluster: Cluster, name: string, groups: RegExp): Promise<string> {
  const { kube } = cluster;
  const image = `registry.invalid/${name}:v0.0.0`;
  const revision = await kube.apply({
    ...ref(kinds.ProviderRevision, name),
    spec: { image, desiredState: 'Active', revision: 1 },
  });
  const owner = { ...kinds.ProviderRevision, name, uid: revision.metadata.uid, controller: true };
  const labels = { app: name };
  await kube.apply(ref(kinds.ServiceAccount, name, NAMESPACE));
  await kube.apply({
    ...kinds.Deployment,
    metadata: { name, namespace: NAMESPACE, ownerReferences: [owner] },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { serviceAccountName: name, containers: [{ name, image }] } },
    },
  });

  const crds = (await kube.list(kinds.CustomResourceDefinition)).filter(({ spec }) =>
    groups.test(spec.group),
  );
  const objectRefs = crds.map(({ apiVersion, kind, metadata }) => ({
    apiVersion,
    kind,
    name: metadata.name,
  }));
  await kube.patchStatus(revision, { objectRefs, capabilities: ['SafeStart'] });

  const role = `crossplane:provider:${name}:system`;
  await kube.waitFor(ref(kinds.ClusterRoleBinding, role), ({ subjects }) => subjects?.length, 120_000);
  await eventually(() => kube.get(ref(kinds.ClusterRole, role)));
  await untilCrossplaneMayManage(kube, crds[0].spec.group, crds[0].spec.names.plural);
  // Pausing stops the RBAC manager too, so it comes last.
  await kube.patch(revision, { metadata: { annotations: { 'crossplane.io/paused': 'true' } } });
  return cluster.serviceAccountKubeconfig(NAMESPACE, name);
}
