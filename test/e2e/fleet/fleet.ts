import {
  kinds,
  type KubeObject,
  ref,
  SMALL_BURST,
  startPlane,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { PATIENCE } from './expect.ts';
import { extensionCrds, fullCluster, servingPool, switched } from './manifests.ts';

/** Routing needs none of these, and each costs time on every pass. */
export const SPARE = [
  'prometheus',
  'leader-worker-set',
  'node-feature-discovery',
  'dra-driver-critical-pods-quota',
  'dra-driver',
];

export type Fleet = Awaited<ReturnType<typeof startFleet>>;

/** A plane with the InferenceClusters `east` and `west`, on workload clusters of their own. Neither has an address. */
export async function startFleet() {
  const plane = await startPlane({ name: 'routes', core: SMALL_BURST });
  const { kube } = plane;

  async function join(name: string): Promise<Workload & { xr: KubeObject }> {
    const workload = await plane.addWorkload(name);
    return { ...workload, xr: await kube.apply(fullCluster(name, switched(false, SPARE))) };
  }

  async function create(...manifests: KubeObject[]): Promise<void> {
    for (const namespace of new Set(manifests.map(({ metadata }) => metadata.namespace!)))
      await kube.apply(ref(kinds.Namespace, namespace));
    await Promise.all(manifests.map((manifest) => kube.apply(manifest)));
  }

  async function ready(...manifests: KubeObject[]): Promise<void> {
    for (const manifest of manifests) await kube.waitFor(manifest, 'Ready', PATIENCE);
  }

  async function readyPool(namespace: string, name: string, spec?: object): Promise<KubeObject> {
    const pool = servingPool(namespace, name, spec);
    await create(pool);
    await ready(pool);
    return pool;
  }

  try {
    await kube.apply(extensionCrds());
    const [east, west] = await Promise.all([join('east'), join('west')]);
    return { plane, kube, east, west, create, ready, readyPool };
  } catch (error) {
    await plane.stop();
    throw error;
  }
}

/** What a pool or a route becomes on a workload cluster. */
export const remote = ({ kind, metadata }: KubeObject) =>
  ref(kind === 'ModelRoute' ? kinds.HTTPRoute : kinds.InferencePool, metadata.name, metadata.namespace);

export const endpoint = (cluster: string, address: string, { metadata }: KubeObject) =>
  expect.objectContaining({
    cluster,
    url: `http://${address}/${metadata.namespace}/${metadata.name}/v1`,
    ready: true,
  });

export const EAST = '203.0.113.10';
export const WEST = '203.0.113.20';
