import { costsOf, routesIn } from '../../../bench/events/events.ts';
import { fleetOf, POOLS, ROUTES_PER_CLUSTER } from '../../../bench/events/fleet.ts';
import { bytesOf } from '../../../bench/events/meter.ts';
import { asStored } from '../../../bench/requests/stored.ts';
import { underTest } from '../../../testkit/model/index.ts';
import { encodeRequest } from '../../../testkit/support/server.ts';

const CLUSTERS = 4;
const ROUTES = ROUTES_PER_CLUSTER * CLUSTERS;

const names = (xrs: Set<any>) =>
  routesIn(xrs)
    .map(({ metadata }) => metadata.name)
    .sort();

test('an event runs only the routes that it changes', async () => {
  const { rest, address, pod, route, lost } = await costsOf(underTest, CLUSTERS);
  // Each cluster is two XRs, and every XR runs once a minute with one call.
  expect(rest.calls).toBe(2 * CLUSTERS + POOLS + ROUTES);
  expect(pod.calls).toBe(1);
  expect(names(route.ran)).toEqual([`model${ROUTES}`]);
  for (const { ran, changed } of [address, lost]) {
    expect(names(ran)).toEqual(names(changed));
    expect(names(ran).length).toBeLessThan(ROUTES);
  }
});

test('the meter gives the size of an encoded request, within 5%', async () => {
  const { world, clusters, pools, routes } = await fleetOf(underTest, 2);
  for (const xr of [clusters[0], pools[0], routes[0]]) {
    const { request } = world.lastPass(xr);
    expect(bytesOf(request) / encodeRequest(asStored(request)).length).toBeCloseTo(1, 1);
  }
});
