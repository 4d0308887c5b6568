import { eventually, kinds, type KubeObject, record } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, untilReason, untilStatus } from './expect.ts';
import { EAST, endpoint, type Fleet, remote, WEST } from './fleet.ts';
import { modelRoute, only, servingPool } from './manifests.ts';

const pool = servingPool('leaving', 'gpus');
const movable = modelRoute(pool, 'movable', { drainSeconds: 2 });
const pinned = modelRoute(pool, 'pinned', only('west'));

const isAccepted = ({ status }: KubeObject) =>
  ['Accepted', 'ResolvedRefs'].every((type) =>
    status?.parents?.[0]?.conditions.some((each: any) => each.type === type && each.status === 'True'),
  );

export function leavingClusters(fleet: () => Fleet): void {
  const schedule = (cluster: KubeObject, scheduling: string) =>
    fleet().kube.patch(cluster, { spec: { scheduling } });

  test(
    'a cordoned cluster takes nothing new, and keeps what it has',
    async () => {
      const { kube, east, create, ready } = fleet();
      const resident = modelRoute(pool, 'resident', only('east'));
      await create(pool, resident);
      await ready(pool, resident);
      await schedule(east.xr, 'Cordoned');

      const refused = modelRoute(pool, 'refused', only('east'));
      await create(refused, movable, pinned);
      const cause = 'east: not schedulable (Cordoned)';
      await untilReason(kube, refused, 'ReplicasScheduled', 'InsufficientCapacity', cause);
      await untilStatus(kube, movable, 'endpoints', [endpoint('west', WEST, movable)]);
      expect((await kube.get(resident)).status.endpoints).toEqual([endpoint('east', EAST, resident)]);

      await schedule(east.xr, 'Allowed');
      await ready(refused, pinned);
    },
    TEST_TIMEOUT,
  );

  test(
    'a drain moves a route with no moment without a ready endpoint',
    async () => {
      const { kube, east, west } = fleet();
      const seen = await record(
        [kube, [kinds.ModelRoute]],
        [east.kube, [kinds.HTTPRoute]],
        [west.kube, [kinds.HTTPRoute]],
      );
      await schedule(west.xr, 'Draining');
      await untilStatus(kube, movable, 'endpoints', [endpoint('east', EAST, movable)]);
      await eventually(() => seen.order('gone').includes('HTTPRoute/movable'), PATIENCE);
      await untilReason(kube, pinned, 'ReplicasScheduled', 'InsufficientCapacity', 'Draining');
      seen.stop();

      const versions = (kind: string, name: string) =>
        seen.changes((object) => object.kind === kind && object.metadata.name === name);
      const readyOn = (name: string) =>
        versions('ModelRoute', name).map(({ object }) =>
          (object.status.endpoints ?? []).flatMap((each: any) => (each.ready ? each.cluster : [])).join(),
        );
      expect(readyOn('movable')).not.toContain('');
      expect(readyOn('movable')[0]).toBe('west');
      // With nowhere to go, a route stays.
      expect(new Set(readyOn('pinned'))).toEqual(new Set(['west']));

      // The status could be wrong, so the HTTPRoutes themselves must overlap too.
      const serving = new Set<string>();
      for (const { object, milestones } of versions('HTTPRoute', 'movable')) {
        if (isAccepted(object) && !milestones.includes('gone')) serving.add(object.metadata.uid);
        else serving.delete(object.metadata.uid);
        expect(serving.size).toBeGreaterThan(0);
      }
      expect(await west.kube.find(remote(movable))).toBeUndefined();
    },
    TEST_TIMEOUT,
  );

  test(
    'a cluster deleted with routes on it gives them up, and leaves nothing stuck',
    async () => {
      const { kube, east, west } = fleet();
      await schedule(west.xr, 'Allowed');
      const { status } = await kube.get(east.xr);
      const ofEast = async () => {
        const composed = [kinds.Object, kinds.Release, kinds.Usage, kinds.ServingStack];
        const configs = [kinds.ProviderConfig, kinds.HelmProviderConfig, kinds.ClusterProviderConfig];
        const all = await Promise.all([...composed, ...configs].map((kind) => kube.list(kind)));
        return all
          .flat()
          .map(({ kind, metadata }) => `${kind} ${metadata.name}`)
          .filter((name) => name.includes('east'));
      };
      expect(await ofEast()).toContain(`ServingStack ${status.stackRef.name}`);
      expect(await east.kube.list(kinds.HTTPRoute)).not.toEqual([]);

      // Envoy Gateway holds a GatewayClass for as long as anyone's Gateway uses it.
      for (const gateway of await east.kube.list(kinds.Gateway))
        if (gateway.metadata.name !== status.gateway.name) await east.kube.delete(gateway);

      await kube.delete(east.xr);
      await untilStatus(kube, movable, 'endpoints', [endpoint('west', WEST, movable)]);
      await untilStatus(kube, pool, 'clusters', [expect.objectContaining({ name: 'west', ready: true })]);
      await kube.waitUntilGone(east.xr, PATIENCE);
      await eventually(async () => expect(await ofEast()).toEqual([]), PATIENCE, 'all of east to go');
      for (const kind of [kinds.HTTPRoute, kinds.InferencePool, kinds.GatewayClass])
        expect(await east.kube.list(kind)).toEqual([]);
      expect(east.envoyGateway.isRunning()).toBe(false);
    },
    TEST_TIMEOUT,
  );
}
