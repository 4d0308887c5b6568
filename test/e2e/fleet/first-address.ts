import { condition, isTrue } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, untilReason, untilStatus } from './expect.ts';
import { EAST, endpoint, type Fleet, remote, WEST } from './fleet.ts';
import { modelRoute, only, servingPool } from './manifests.ts';

export function firstAddress(fleet: () => Fleet): void {
  test(
    'a route says that its cluster has no address, and is placed when the load balancer answers',
    async () => {
      const { kube, east, west, create, ready } = fleet();
      const pool = servingPool('early', 'gpus');
      const route = modelRoute(pool, 'llama', only('east'));
      await create(route);
      await untilReason(kube, route, 'ReplicasScheduled', 'PoolNotFound', 'ServingPool gpus');

      await create(pool);
      const cause = 'east: no address (AddressNotAssigned)';
      const waiting = await untilReason(kube, route, 'ReplicasScheduled', 'InsufficientCapacity', cause);
      expect(isTrue(waiting, 'Ready')).toBe(false);
      expect(waiting.status.endpoints).toBeUndefined();
      await ready(pool);
      expect(await east.kube.find(remote(route))).toBeUndefined();

      await west.cloud.setAddress(WEST);
      await east.cloud.setAddress(EAST);
      await untilStatus(kube, route, 'endpoints', [endpoint('east', EAST, route)]);
      const placed = await kube.waitFor(route, 'Ready', PATIENCE);
      expect(condition(placed, 'ReplicasScheduled')?.reason).toBe('Scheduled');

      const { status } = await east.kube.get(remote(route));
      expect(status.parents).toMatchObject([
        { controllerName: 'gateway.envoyproxy.io/gatewayclass-controller' },
      ]);
      await kube.waitFor(west.xr, 'Schedulable', PATIENCE);
      expect(await west.kube.find(remote(route))).toBeUndefined();
    },
    TEST_TIMEOUT,
  );
}
