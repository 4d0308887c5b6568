// A route on one cluster.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { Endpoint } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { modelLabel, poolLabel } from '../../fleet/labels.ts';
import { carried, polled, PREFIX, protect, remoteObject } from '../../fleet/remote.ts';
import type { Tenant } from '../../fleet/tenant.ts';
import { listSome } from '../../function/message.ts';
import { ANNOTATION } from '../../function/names.ts';
import type { Call, Desired } from '../../function/plan.ts';
import type { Verdict } from '../../function/reasons.ts';
import { MANIFEST, SNAPSHOT } from '../../resources/object.ts';
import { annotationOf, conditionOf, docHealth } from '../../resources/observed.ts';
import { secondsSince } from '../../resources/ttl.ts';
import { type Document, within } from '../../util/document.ts';
import { merge } from '../../util/json-edit.ts';
import { asObjects, asText } from '../../util/json.ts';
import type { Pool } from './find-pool.ts';
import {
  backendOf,
  httpRoute,
  type Parent,
  parentsOf,
  parentStatuses,
  pathOf,
  routeQuery,
  whyNotRouted,
} from './http-route.ts';
import { createdAt } from './older-routes.ts';

export interface Route {
  readonly tenant: Tenant;
  readonly spec: RouteSpec;
  readonly pool: Pool;
  readonly controllers: readonly string[];
}

export interface RouteOnCluster {
  readonly resources: readonly [string, Desired][];
  readonly endpoint: Endpoint;
  /** Why the endpoint is not ready. */
  readonly problem: string | undefined;
  /** Whether the provider is due to be woken again. */
  readonly waking: boolean;
}

/** When the provider is woken, in seconds since the Object stopped being Ready. Its own poll takes 30. */
const WAKE_AT = [2, 4, 8, 16];

/** With no `cluster`, nothing is known of it, and what is there is carried forward. */
export function routeOn(route: Route, name: string, cluster: Cluster | undefined): RouteOnCluster {
  const { tenant, spec, pool, controllers } = route;
  const { call, namespace } = tenant;
  const key = PREFIX.route + name;
  const observed = call.observed.get(key);
  // When poolRef moves, requests go to the old pool until the new one is there.
  const backend =
    (pool.isReadyOn(name) ? undefined : backendOf(within(observed, MANIFEST))) ?? spec.poolRef.name;
  const parents = cluster?.gateway ? parentsOf(cluster.gateway, spec, namespace) : undefined;
  const config = parents && cluster?.config;

  const unrouted = whyNotReady(route, observed, parents ?? []);
  const { stamp, waking } = wake(call, observed, unrouted === undefined);
  const object = config
    ? polled(
        remoteObject(
          call,
          key,
          httpRoute(tenant, parents, backend, spec.timeout),
          config,
          routeQuery(parents, controllers),
        ),
      )
    : carried(call, key);
  const metadata = {
    labels: {
      ...poolLabel(namespace, spec.poolRef.name),
      ...modelLabel(namespace, spec.poolRef.name, spec.modelName),
    },
    annotations: {
      [ANNOTATION.cluster]: name,
      [ANNOTATION.modelName]: spec.modelName,
      [ANNOTATION.route]: tenant.name,
      [ANNOTATION.routeCreated]: createdAt(tenant),
      [ANNOTATION.wake]: stamp,
    },
  };
  const resources: [string, Desired][] = object
    ? [[key, { resource: merge(object, { metadata }), ready: unrouted === undefined }]]
    : [];
  if (config) resources.push(...protect(call, key, config));

  const before = cluster
    ? undefined
    : asObjects(call.composite.get('status', 'endpoints')).find((each) => each.cluster === name);
  const url = cluster?.url === undefined ? asText(before?.url) : `${cluster.url}${pathOf(tenant)}v1`;
  const reachable = url !== undefined && (cluster?.gatewayReady ?? before?.ready === true);
  const problem = reachable
    ? unrouted
    : `its Gateway is not ready (${cluster?.schedulable?.reason ?? 'no status yet'})`;
  return { resources, endpoint: { cluster: name, url, ready: problem === undefined }, problem, waking };
}

function whyNotReady(
  { tenant, spec, pool, controllers }: Route,
  object: Document | undefined,
  parents: readonly Parent[],
): string | undefined {
  const { ready, error: failure } = docHealth(object);
  if (failure !== undefined) return `"${failure}"`;
  const live = within(object, SNAPSHOT);
  const backend = backendOf(live);
  if (backend === undefined) return 'the HTTPRoute is being created';
  if (backend !== spec.poolRef.name || pool.state === 'missing')
    return `it does not reach pool ${spec.poolRef.name} yet`;
  const refusal = whyNotRouted(live, parents, parentStatuses(live, tenant.namespace, controllers));
  return refusal ?? (ready ? undefined : 'its Object is not Ready yet');
}

/**
 * The provider's first look at a new HTTPRoute comes before the controller's answer, and its next 30 s
 * later. A changed annotation makes it look at once, so this one changes a few times, and then rests.
 */
function wake(
  call: Call,
  object: Document | undefined,
  routed: boolean,
): { stamp: string | undefined; waking: boolean } {
  const since = conditionOf(object, 'Ready')?.since;
  // Before that first look a change would only make the provider's own write conflict, and start it over.
  const seen = backendOf(within(object, SNAPSHOT)) !== undefined;
  if (routed || !seen || since === undefined)
    return { stamp: annotationOf(object, ANNOTATION.wake), waking: false };
  const round = WAKE_AT.filter((seconds) => secondsSince(call, since) >= seconds).length;
  const generation = conditionOf(object, 'Synced')?.observedGeneration ?? 0;
  return { stamp: `generation=${generation} round=${round}`, waking: round < WAKE_AT.length };
}

export function routesVerdict(routes: readonly RouteOnCluster[], replicas: number): Verdict<'RoutesReady'> {
  const unready = routes.flatMap(({ endpoint, problem }) =>
    problem === undefined ? [] : `${endpoint.cluster}: ${problem}`,
  );
  if (routes.length === 0 && replicas > 0)
    return { reason: 'WaitingForRoutes', message: 'The route is on no cluster yet. See ReplicasScheduled.' };
  const count = `${routes.length - unready.length} of ${routes.length} endpoints are ready.`;
  return unready.length > 0
    ? { reason: 'WaitingForRoutes', message: `${count} ${listSome(unready)}.` }
    : { reason: 'Available', message: count };
}
