import type { Client } from '../kube/client.ts';
import { kinds, type KubeObject } from '../kube/objects.ts';
import { type GatewayName, OWNED_BY_A_GATEWAY, ownedBy, ownerOf } from './gateway.ts';

/** Plays the kubelet and the Deployment controller: says whether the proxy pods are available. */
export async function playKubelet(kube: Client, availableByDefault: boolean) {
  const overrides = new Map<string, boolean>();

  async function report(deployment: KubeObject): Promise<void> {
    const available = overrides.get(ownedBy(ownerOf(deployment.metadata.labels))) ?? availableByDefault;
    const { replicas } = deployment.spec;
    const ready = available ? replicas : 0;
    if ((deployment.status?.availableReplicas ?? 0) === ready) return;
    await kube.patchStatus(deployment, { replicas, readyReplicas: ready, availableReplicas: ready });
  }

  await kube.watch(
    kinds.Deployment,
    (deployment, type) => {
      // A patch fails only if the Deployment or the whole cluster has just gone.
      if (type !== 'DELETED') report(deployment).catch(() => {});
    },
    { labels: OWNED_BY_A_GATEWAY },
  );

  return {
    /** Also holds for a Deployment that does not exist yet. */
    async setAvailable(available: boolean, gateway: GatewayName = {}): Promise<void> {
      const labels = ownedBy(gateway);
      overrides.set(labels, available);
      await Promise.all((await kube.list(kinds.Deployment, { labels })).map(report));
    },
  };
}
