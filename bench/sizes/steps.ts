// The CPU of one call to each step, at its usual size and at ten times that.
import assert from 'node:assert/strict';
import {
  composes,
  gatewayObject,
  gateways,
  input,
  manifest,
  platform,
  World,
} from '../../testkit/model/index.ts';
import { decodeResponse, encodeRequest } from '../../testkit/support/server.ts';
import { checkingOnce, interleave, Series } from '../calls/measure.ts';
import { ours, start } from '../calls/server.ts';
import { clusterWithRoutes, poolOnClusters, poolWithRoutes, routeWithClusters } from '../requests/fleet.ts';
import { steadyStack } from '../requests/stack.ts';
import { asStored } from '../requests/stored.ts';

const ROUNDS = { warmUp: 4, measured: 6 };

interface Growth {
  readonly title: string;
  readonly usual: number;
  readonly build: (count: number) => Buffer | Promise<Buffer>;
  /** A reason that the answer must have, so that no figure is that of a refusal. */
  readonly reason: string;
}

async function gateAfter(count: number): Promise<Buffer> {
  const objects = Array.from({ length: count }, (_, index) => [
    `settings-${index}`,
    gatewayObject('', { forProvider: { manifest: manifest('ConfigMap', `settings-${index}`, 'edge') } }),
  ]);
  const world = new World();
  world.providers.gateway = gateways.serving('203.0.113.10');
  world.pipelines.Platform = [
    composes({ gateway: gatewayObject(), ...Object.fromEntries(objects) }),
    input('Gate'),
  ];
  const xr = world.apply(platform());
  await world.settle();
  return encodeRequest(asStored(world.lastPass(xr).request));
}

const stackOf = async (times: number) => encodeRequest(await steadyStack(times - 1));

export const STEPS: Growth[] = [
  { title: 'Gate, by earlier resources', usual: 30, build: gateAfter, reason: 'Available' },
  { title: "Stack, by copies of the full stack's components", usual: 1, build: stackOf, reason: 'Available' },
  { title: 'Cluster, by routes to drain', usual: 100, build: clusterWithRoutes, reason: 'RoutesRemain' },
  { title: 'Pool, by clusters', usual: 30, build: poolOnClusters, reason: 'Available' },
  { title: 'Pool, by routes', usual: 100, build: poolWithRoutes, reason: 'Available' },
  {
    title: 'Route, by clusters to choose from',
    usual: 100,
    build: routeWithClusters,
    reason: 'InsufficientCapacity',
  },
];

export async function timeStep({ usual, build, reason }: Growth) {
  const requests = [await build(usual), await build(10 * usual)];
  const server = await start(ours, requests[0]!);
  const check = (answer: Buffer) =>
    assert.ok(decodeResponse(answer).conditions.some((each) => each.reason === reason));
  const series = requests.map(
    (request, index) => new Series(server, [request], checkingOnce(check), index === 0 ? 20 : 2),
  );
  await interleave(series, ROUNDS.warmUp, ROUNDS.measured);
  await server.stop();
  return series.map(({ cpuMsPerCall }, index) => ({ bytes: requests[index]!.length, cpuMs: cpuMsPerCall }));
}
