// Requests for a ServingPool and a ModelRoute at rest, grown from one route on one cluster.
import { Resource } from '@crossplane-org/function-sdk-typescript';
import {
  clone,
  crdOf,
  gateways,
  inferenceCluster,
  modelRoute,
  servingPool,
  World,
} from '../../testkit/model/index.ts';
import { field } from '../../test/unit/protocol/support.ts';
import { encodeRequest } from '../../testkit/support/server.ts';
import { asStored } from './stored.ts';

const REQUIRED_RESOURCES = 8;
/** Each copy puts its own number in place of these zeros. */
const FIRST = '00000';

const world = new World();
world.providers.gateway = gateways.serving('203.0.113.10');
world.workload.put(crdOf('InferencePool', 'inference.networking.k8s.io'));
const cluster = world.apply(inferenceCluster(`gpu-${FIRST}`, {}, { region: 'us-east', accelerator: 'h100' }));
const pool = world.apply(servingPool('vllm'));
// It lacks a cluster, and so lists them all.
const route = world.apply(modelRoute(`llama-${FIRST}`, 'vllm', { replicas: 2 }));
await world.settle();

/** Grows the answer to one lookup. It copies bytes, as the SDK would take a minute to encode so many. */
function growing(xr: any, lookup: string, name: string, from = world): (count: number) => Buffer {
  const request = asStored(clone(from.lastPass(xr).request));
  const key = Object.keys(request.requiredResources).find((each) => each.startsWith(`${lookup}-`))!;
  const [item] = request.requiredResources[key].items;
  delete request.requiredResources[key];
  const rest = encodeRequest(request);
  const first = field(1, Resource.encode(Resource.fromJSON(item)).finish()).toString('latin1');
  const copy = (number: number) =>
    Buffer.from(first.replaceAll(name + FIRST, name + String(number).padStart(FIRST.length, '0')), 'latin1');
  return (count) => {
    const items = Buffer.concat(Array.from({ length: count }, (_, number) => copy(number)));
    return Buffer.concat([rest, field(REQUIRED_RESOURCES, field(1, key), field(2, items))]);
  };
}

/** A pool's request, with this many route Objects. */
export const poolWithRoutes = growing(pool, 'routes', 'llama-');

/** A route's request, with this many clusters to choose from. */
export const routeWithClusters = growing(route, 'clusters', 'gpu-');

const draining = world.fork();
draining.patch(cluster, { spec: { scheduling: 'Draining' } });
await draining.settle();

/** The request of a cluster that is draining, with this many routes left on it. */
export const clusterWithRoutes = growing(cluster, 'tenants', 'llama-', draining);

/** The request of a pool that is ready on this many clusters. */
export function poolOnClusters(count: number): Buffer {
  const request = asStored(clone(world.lastPass(pool).request));
  const copies = (value: object): any[] =>
    Array.from({ length: count }, (_, number) =>
      JSON.parse(
        JSON.stringify(value).replaceAll(`gpu-${FIRST}`, `gpu-${String(number).padStart(FIRST.length, '0')}`),
      ),
    );
  const { observed, requiredResources } = request;
  const key = Object.keys(requiredResources).find((each) => each.startsWith('clusters-'))!;
  const { crossplane } = observed.composite.resource.spec;
  crossplane.resourceRefs = copies(crossplane.resourceRefs).flat();
  observed.resources = Object.assign({}, ...copies(observed.resources));
  requiredResources[key].items = copies(requiredResources[key].items).flat();
  return encodeRequest(request);
}
