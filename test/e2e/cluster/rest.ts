import { eventually, kinds, type Plane, ref, type Workload } from '../../../testkit/plane/index.ts';
import { createCluster, PATIENCE, seenBy } from './cluster.ts';

export async function restsWhileRoutesChange(plane: Plane, workload: Workload): Promise<void> {
  const cluster = await createCluster(plane, workload, 'resting');
  const { stackRef } = (await cluster.serve('192.0.2.30')).status;
  const stack = ref(kinds.ServingStack, stackRef.name, stackRef.namespace);
  await cluster.settle();

  const state = async () => ({
    cluster: (await plane.kube.get(cluster.xr)).metadata.resourceVersion,
    stack: (await plane.kube.get(stack)).metadata.resourceVersion,
    gateway: (await workload.kube.get(cluster.gateway)).metadata.generation,
    // The install can leave one: see "A condition that flickers" in docs/troubleshooting.md.
    events: await cluster.events(),
  });
  const before = await state();

  /** Stillness shows nothing unless the function ran. Each pass patches its XR's status, changed or not. */
  async function passOf(...xrs: (typeof stack)[]): Promise<void> {
    const since = Date.now();
    for (const { metadata } of xrs) {
      const filter = { since, name: metadata.name, verb: 'patch', subresource: 'status' };
      const passed = async () => (await plane.requests(filter)).length > 0;
      await eventually(passed, PATIENCE, `a pass of ${metadata.name}`, 3000);
    }
  }
  const attached = (count: number) =>
    cluster.object('gateway', (object) => seenBy(object).listeners[0].attachedRoutes === count);

  const routes = ['a', 'b'].map((name) => ({
    ...ref(kinds.HTTPRoute, name, cluster.name),
    spec: { parentRefs: [{ name: cluster.gateway.metadata.name }] },
  }));
  for (const [index, route] of routes.entries()) {
    await workload.kube.apply(route);
    await attached(index + 1);
  }
  for (const route of routes) await workload.kube.delete(route);
  await attached(0);
  await passOf(stack, cluster.xr);

  expect(await state()).toEqual(before);
}
