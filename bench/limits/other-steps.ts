// The worst that is known for the Gate, Cluster, Pool, Route and Service steps.
import { LIMITS } from '../../src/util/limits.ts';
import { gatewayObject, gateways, inferenceCluster, input, platform } from '../../testkit/model/index.ts';
import { encodeRequest } from '../../testkit/support/server.ts';
import { poolOnClusters, poolWithRoutes, routeWithClusters } from '../requests/fleet.ts';
import { reconciled } from '../requests/install.ts';
import { largestService } from '../requests/service.ts';
import { asStored } from '../requests/stored.ts';
import { RunFunctionRequest } from '@crossplane-org/function-sdk-typescript';
import { byKey, type Case, mapOf, times } from './case.ts';
import { AWKWARD_ERRORS, failing } from './installed.ts';

/** The request with as many entries as fit, less some room for an edit. */
function filled(build: (count: number) => Buffer, room = 100): Buffer {
  const each = build(11).length - build(10).length;
  return build(10 + Math.floor((LIMITS.requestBytes - room - build(10).length) / each));
}

/** Lets `edit` change a request. It gets the XR's spec, and the answer to a lookup by its subject. */
function edited(bytes: Buffer, edit: (spec: any, found: (subject: string) => any[]) => void): Buffer {
  const request: any = RunFunctionRequest.decode(bytes);
  const answers = Object.entries<any>(request.requiredResources);
  edit(request.observed.composite.resource.spec, (subject) =>
    answers.find(([name]) => name.startsWith(`${subject}-`))![1].items.map(({ resource }: any) => resource),
  );
  return Buffer.from(RunFunctionRequest.encode(request).finish());
}

/** The largest selector. Every cluster passes all its tests but the last. */
const LARGEST_SELECTOR = {
  matchExpressions: times(32, (index) => ({
    key: `k${index}`,
    operator: index < 31 ? 'NotIn' : 'In',
    values: times(256, (value) => `${value}`.padStart(63, 'v')),
  })),
};

/** It takes all the steps that a query may. */
const costly = (name: string) =>
  `object.spec.list.all(a, object.spec.list.all(b, a + b != "${name}")) && object.spec.list.size() == 0`;

function gateOn(fields: object): Buffer {
  const object = gatewayObject('edge', {
    readiness: { policy: 'DeriveFromCelQuery', celQuery: costly('earlier') },
  });
  const observed = reconciled('gateway', object);
  const { manifest } = observed.status.atProvider;
  manifest.spec = { ...manifest.spec, list: times(1000, String) };
  Object.assign(manifest, { status: gateways.serving('203.0.113.10') }, fields);
  return encodeRequest({
    input: input('Gate', { readiness: { celQuery: costly('own') } }),
    observed: {
      composite: { resource: platform() },
      resources: byKey({ gateway: observed, 'gateway-observer': observed }),
    },
    desired: { resources: byKey({ gateway: object }) },
  });
}

export const OTHER_CASES: Case[] = [
  {
    title: 'Gate: two of the costliest queries, on a Gateway with 115,000 keys',
    answer: /QueryNotSatisfied/,
    build: () => gateOn({ more: mapOf(115_000) }),
  },
  {
    title: 'Gate: a Gateway with 35,000 addresses',
    answer: /QueryNotSatisfied/,
    build: () =>
      gateOn({ status: { addresses: times(35_000, (index) => ({ value: `${'a.'.repeat(30)}h${index}` })) } }),
  },
  ...AWKWARD_ERRORS.map((error): Case => ({
    title: `Gate: 6,000 earlier resources whose errors repeat ${error.slice(0, 9)}`,
    answer: /These are not ready/,
    build: () =>
      encodeRequest({
        input: input('Gate'),
        observed: {
          composite: { resource: platform() },
          resources: byKey(mapOf(6000, () => failing(error))),
        },
        desired: { resources: byKey(mapOf(6000, () => ({}))) },
      }),
  })),
  {
    title: 'Cluster: a patch with 240,000 keys',
    answer: /WaitingForDependencies/,
    build: () =>
      encodeRequest({
        input: input('Cluster', { defaults: { patches: { gateway: { a: 1 } } } }),
        observed: {
          composite: { resource: inferenceCluster('gpu', { patches: { gateway: mapOf(240_000) } }) },
        },
      }),
  },
  { title: 'Pool: 16 MiB of routes', answer: /Available/, build: () => filled(poolWithRoutes) },
  { title: 'Pool: on 16 MiB of clusters', answer: /Available/, build: () => filled(poolOnClusters, 100_000) },
  {
    title: 'Pool: the same, edited to the largest selector, which matches none',
    answer: /NoMatchingClusters/,
    build: () => edited(filled(poolOnClusters, 700_000), (spec) => (spec.clusterSelector = LARGEST_SELECTOR)),
  },
  {
    title: 'Route: 16 MiB of clusters',
    answer: /InsufficientCapacity/,
    build: () => filled(routeWithClusters),
  },
  {
    title: 'Route: the same, with the largest selector on its pool',
    answer: /InsufficientCapacity/,
    build: () =>
      edited(filled(routeWithClusters, 700_000), (_, found) => {
        found('pool')[0].spec.clusterSelector = LARGEST_SELECTOR;
      }),
  },
  ...[1, LIMITS.serviceDoors].map((doors): Case => ({
    title: `Service: too many models and keys, with front doors: ${doors}`,
    answer: /TooManyKeys/,
    async build() {
      const { world, service } = await largestService({ doors });
      return encodeRequest(asStored(world.lastPass(service).request));
    },
  })),
];
