import type { Client } from '../kube/client.ts';
import { kinds, type KubeObject } from '../kube/objects.ts';
import { type GatewayName, OWNED_BY_A_GATEWAY, ownedBy, ownerOf } from './gateway.ts';

/** The image of the stand-in charts' pods, for which nothing runs. */
export const STAND_IN_IMAGE = 'registry.invalid/stand-in';

export const containerOf = (owner: KubeObject) => owner.spec.template.spec.containers[0];

/** Writes the status that the Deployment controller would, with all pods available or none. */
export async function reportAvailability(kube: Client, deployment: KubeObject, available: boolean) {
  const { metadata, spec, status = {} } = deployment;
  const ready = available ? spec.replicas : 0;
  if (status.observedGeneration === metadata.generation && (status.availableReplicas ?? 0) === ready) return;
  await kube.patchStatus(deployment, {
    observedGeneration: metadata.generation,
    replicas: spec.replicas,
    updatedReplicas: spec.replicas,
    readyReplicas: ready,
    availableReplicas: ready,
    conditions: [
      { type: 'Available', status: available ? 'True' : 'False' },
      {
        type: 'Progressing',
        status: 'True',
        reason: available ? 'NewReplicaSetAvailable' : 'ReplicaSetUpdated',
      },
    ],
  });
}

/** Plays the kubelet for the pods that do not run: the proxies', and those of the stand-in charts. */
export async function playKubelet(kube: Client, proxiesAvailable: boolean) {
  const proxies = new Map<string, boolean>();
  const releases = new Map<string, boolean>();

  async function report(deployment: KubeObject): Promise<void> {
    const { labels = {} } = deployment.metadata;
    if (OWNED_BY_A_GATEWAY in labels) {
      await reportAvailability(kube, deployment, proxies.get(ownedBy(ownerOf(labels))) ?? proxiesAvailable);
    } else if (containerOf(deployment).image === STAND_IN_IMAGE) {
      await reportAvailability(kube, deployment, releases.get(labels['app.kubernetes.io/instance']) ?? true);
    }
  }
  const reportAll = async (labels: string) =>
    void (await Promise.all((await kube.list(kinds.Deployment, { labels })).map(report)));

  await kube.watch(kinds.Deployment, (deployment, type) => {
    // A patch fails only if the Deployment or the whole cluster has just gone.
    if (type !== 'DELETED') report(deployment).catch(() => {});
  });

  // Each of these also holds for a Deployment that does not exist yet.
  return {
    setAvailable(available: boolean, gateway: GatewayName = {}): Promise<void> {
      proxies.set(ownedBy(gateway), available);
      return reportAll(ownedBy(gateway));
    },
    /** For the pods of a stand-in chart, by the name of its Helm release. */
    setReleaseAvailable(available: boolean, release: string): Promise<void> {
      releases.set(release, available);
      return reportAll(`app.kubernetes.io/instance=${release}`);
    },
  };
}
