// Plays the scheduler and the kubelet of a cluster with one node. A pod that is deleted is killed at once.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../kube/client.ts';
import { kinds, type KubeObject, ref } from '../kube/objects.ts';
import type { Site } from '../system/site.ts';
import type { Container } from './containers.ts';

const NODE = ref(kinds.Node, 'node');

function statusOf(pod: KubeObject, { address }: Container, ready: boolean): object {
  const containerStatuses = pod.spec.containers.map(({ name }: any) => ({
    name,
    ready,
    state: { running: {} },
  }));
  const condition = { type: 'Ready', status: ready ? 'True' : 'False', lastTransitionTime: new Date() };
  return {
    phase: 'Running',
    podIP: address,
    podIPs: address && [{ ip: address }],
    conditions: [condition],
    containerStatuses,
  };
}

export async function runPods(site: Site, kube: Client, start: (pod: KubeObject) => Promise<Container>) {
  const pods = new Map<string, { latest: KubeObject; gone: boolean }>();
  const lives: Promise<void>[] = [];
  const closing = new AbortController();

  /** Looks at one pod each second, from its creation to its end. What fails is tried again. */
  async function live(pod: { latest: KubeObject; gone: boolean }): Promise<void> {
    let container: Container | undefined;
    let reported: boolean | undefined;
    async function sync(): Promise<void> {
      const { latest } = pod;
      if (latest.metadata.deletionTimestamp) {
        await container?.stop();
        container = undefined;
        return kube.deleteNow(latest);
      }
      if (!latest.spec.nodeName) await kube.bind(latest, NODE);
      container ??= await start(latest);
      const ready = await container.isReady();
      if (ready !== reported) await kube.patchStatus(latest, statusOf(latest, container, ready));
      reported = ready;
    }
    while (!pod.gone && !closing.signal.aborted) {
      await sync().catch((error: Error) => site.note(`Pod ${pod.latest.metadata.name}: ${error.message}`));
      await sleep(1000);
    }
    await container?.stop();
  }

  await kube.apply(NODE);
  await kube.watch(kinds.Pod, (latest, type) => {
    const pod = pods.get(latest.metadata.uid) ?? { latest, gone: false };
    pods.set(latest.metadata.uid, Object.assign(pod, { latest, gone: type === 'DELETED' }));
    if (type === 'ADDED') lives.push(live(pod));
  });
  site.defer(() => {
    closing.abort();
    return Promise.all(lives);
  });
}
