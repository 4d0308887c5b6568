// The events, and the check that each has had its effect.
import assert from 'node:assert/strict';
import { scale } from '../../testkit/model/index.ts';
import type { Version } from '../../testkit/model/versions.ts';
import { fleetOf, routeOf } from './fleet.ts';
import { type Cost, Meter } from './meter.ts';

/** Longer than the slowest poll that an event waits for, and than the passes that follow it. */
const EVENT_SECONDS = 90;
const NEW_ADDRESS = '10.9.9.9';

export const EVENTS = {
  rest: 'A minute at rest',
  address: 'One address changes',
  pod: 'One more pod',
  route: 'One new route',
  lost: 'One cluster is lost',
};
export type Event = keyof typeof EVENTS;

/** Plays the events in turn. They all befall the cluster of the first route. */
export async function costsOf(version: Version, size: number): Promise<Record<Event, Cost>> {
  const { world, addresses, pools, routes } = await fleetOf(version, size);
  const endpointOf = (route: any) => route.status.endpoints[0];
  const { cluster } = endpointOf(routes[0]);
  const workload = world.clusters.get(cluster)!;
  const meter = new Meter(world);
  // The short TTLs of the install end.
  await meter.during(EVENT_SECONDS);

  const rest = await meter.during(60);
  assert.equal(rest.changed.size, 0);

  const address = await meter.after(() => addresses.set(cluster, NEW_ADDRESS), EVENT_SECONDS);
  assert.equal(endpointOf(routes[0]).address, NEW_ADDRESS);

  const pod = await meter.after(() => scale(workload, pools[0].metadata.name, 2), EVENT_SECONDS);
  assert.ok(pod.ran.has(pools[0]));

  const route = await meter.after(() => routes.push(world.apply(routeOf(routes.length))), EVENT_SECONDS);
  assert.equal(endpointOf(routes.at(-1)).state, 'Serving');

  const lost = await meter.after(() => (workload.down = true), EVENT_SECONDS);
  assert.equal(endpointOf(routes[0]).state, 'Unknown');
  return { rest, address, pod, route, lost };
}

export const routesIn = (xrs: Set<any>): any[] => [...xrs].filter(({ kind }) => kind === 'ModelRoute');
