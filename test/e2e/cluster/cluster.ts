// One InferenceCluster of a test, with a namespace of its name on both sides, so that tests can share a plane.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  condition,
  eventually,
  isTrue,
  kinds,
  type KubeObject,
  type Plane,
  record,
  ref,
  resourceKey,
  WITHOUT_CONTROLLER,
  type Workload,
} from '../../../testkit/plane/index.ts';

/** Ample on a slow machine, yet well short of the provider's ten-minute poll, which must never be what helps. */
export const PATIENCE = 240_000;
export const TEST_TIMEOUT = 900_000;

export const COMPOSED = [
  kinds.Object,
  kinds.Release,
  kinds.Usage,
  kinds.ProviderConfig,
  kinds.HelmProviderConfig,
  kinds.ClusterProviderConfig,
];

export const addressOf = (xr: KubeObject): string | undefined => xr.status?.gateway?.address;
export const reasonOf = (xr: KubeObject) => condition(xr, 'GatewayReady')?.reason;
/** The Gateway's status, as an Object last saw it. */
export const seenBy = (object: KubeObject) => object.status?.atProvider?.manifest?.status;

export interface Options {
  gateway?: object;
  /** A Composition other than the XRD's default. */
  composition?: string;
  /** Further fields of the spec, or replacements. */
  spec?: object;
}

export type Cluster = Awaited<ReturnType<typeof createCluster>>;

export async function createCluster(plane: Plane, workload: Workload, name: string, options: Options = {}) {
  const { kube } = plane;
  const xr = ref(kinds.InferenceCluster, name);
  const gateway = ref(kinds.Gateway, 'inference-gateway', name);
  const owns = ({ metadata }: KubeObject) =>
    metadata.labels?.['crossplane.io/composite'] === name || metadata.name === name;
  const history = await record(
    [kube, [kinds.InferenceCluster, kinds.ServingStack, ...COMPOSED]],
    [workload.kube, [kinds.Gateway, kinds.GatewayClass]],
  );
  const changes = () => history.changes((object) => owns(object) || object.metadata.namespace === name);
  const versions = (kind: string) =>
    changes().flatMap(({ object }) => (object.kind === kind ? [object] : []));

  await plane.writeKubeconfig(workload, name, 'workload');
  await kube.apply({
    ...xr,
    spec: {
      crossplane: options.composition && { compositionRef: { name: options.composition } },
      namespace: name,
      secrets: [{ type: 'Kubeconfig', name: 'workload', key: 'kubeconfig' }],
      gateway: { namespace: name, className: name, ...options.gateway },
      ...(workload.envoyGateway.isShared() && WITHOUT_CONTROLLER),
      ...options.spec,
    },
  });

  const until = (wanted: (xr: KubeObject) => unknown) => kube.waitFor(xr, wanted, PATIENCE);
  const untilServing = (address: string) =>
    until((now) => addressOf(now) === address && isTrue(now, 'Ready') && isTrue(now, 'Schedulable'));
  const setAddress = async (address: string) => {
    await workload.cloud.service(gateway, PATIENCE);
    await workload.cloud.setAddress(address, gateway);
  };

  return {
    name,
    xr,
    gateway,
    owns,
    /** Every version of its XRs, of what they compose, and of its Gateway and class, in the order of writing. */
    changes,
    versions,
    until,
    untilReason: (reason: string) => until((now) => reasonOf(now) === reason),
    /** Waits for ComponentsReady to say something. */
    untilComponents: (message: RegExp) =>
      until((now) => message.test(condition(now, 'ComponentsReady')?.message ?? '')),
    untilServing,
    setAddress,
    clearAddress: () => workload.cloud.clearAddress(gateway),
    async serve(address: string): Promise<KubeObject> {
      await setAddress(address);
      return untilServing(address);
    },
    /** Waits for the Object with this key, and for it to be as wanted. */
    object(key: string, wanted: (object: KubeObject) => unknown = () => true): Promise<KubeObject> {
      const latest = () => versions('Object').findLast((object) => resourceKey(object) === key);
      const check = () => [latest()].find((object) => object && wanted(object)) ?? null;
      return eventually(check, PATIENCE, `${name}'s ${key}: ${String(wanted)}`);
    },
    /** Waits until nothing of it has been written for ten seconds. */
    async settle(): Promise<void> {
      const quiet = async () => {
        const before = changes().length;
        await sleep(10_000);
        return changes().length === before;
      };
      await eventually(quiet, PATIENCE, `${name} to settle`);
    },
    /** The reasons of the events that Crossplane made from our function's results, once for each time. */
    async events(): Promise<string[]> {
      const events = await kube.list(kinds.Event);
      return events
        .filter(({ involvedObject }) => involvedObject.name === name || involvedObject.namespace === name)
        .filter(({ message }) => message.startsWith('Pipeline step'))
        .flatMap(({ reason, count }) => Array<string>(count).fill(reason));
    },
  };
}

/** On every version of both XRs, from before their first pass until they were Ready. */
export function expectNeverReadyWithoutAddress({ versions }: Cluster): void {
  for (const all of [versions('InferenceCluster'), versions('ServingStack')]) {
    const ready = all.filter((xr) => isTrue(xr, 'Ready') || isTrue(xr, 'Schedulable'));
    expect(all[0].status).toBeUndefined();
    expect(ready.length).toBeGreaterThan(0);
    expect(ready.filter((xr) => addressOf(xr) === undefined)).toEqual([]);
  }
}
