// The share of a route's requests that its canary gets on each cluster. Envoy answers 503 for the share of a backend that has
// no servers, even with retries, so the canary gets none where its pool does not serve.
import type { RouteSpec } from '../../api/fleet-spec.ts';
import { backendOf, belongsTo } from '../../fleet/backend.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { Backend, HttpRouteView } from '../../resources/views/http-route.ts';
import { xrOf } from '../../resources/views/resource.ts';
import type { Destination } from './destination.ts';
import { findPool } from './find-pool.ts';
import type { Route } from './route.ts';

export interface Share {
  readonly backend: Backend;
  readonly percent: number;
}

export interface CanaryOnCluster {
  /** Undefined if it gets no requests. */
  readonly share: Share | undefined;
  /** Undefined if it gets the share that the spec asks for. */
  readonly whyNot: string | undefined;
  readonly isRefused: boolean;
}

const NO_SHARE: CanaryOnCluster = { share: undefined, whyNot: undefined, isRefused: false };

export function findCanary(
  xr: NamespacedXr,
  type: Route['poolType'],
  { canary, poolRef }: RouteSpec,
): Route['canary'] {
  if (!canary || canary.poolRef.name === poolRef.name) return undefined;
  return { pool: findPool(xr, type, canary.poolRef.name), percent: canary.percent };
}

/** `present` is the HTTPRoute that the route's Object has now, and `live` the one that the Gateways have accepted. */
export function canaryOn(
  { canary }: Route,
  cluster: string,
  main: Destination,
  { present, live }: Record<'present' | 'live', HttpRouteView | undefined>,
): CanaryOnCluster {
  if (!canary || canary.pool.name === main.pool.name) return NO_SHARE;
  const { pool, percent } = canary;
  const entry = pool.on(cluster);
  // AI Gateway gives a whole rule to one InferencePool, whatever its weights say.
  if (main.backend.kind !== 'Service' || (entry?.ready && !entry.service)) {
    const name = main.backend.kind === 'Service' ? pool.name : main.pool.name;
    return { ...NO_SHARE, whyNot: `pool ${name} has a picker`, isRefused: true };
  }

  // What cannot be seen most likely goes on as it was.
  const isUnseen = pool.state === 'unanswered' || pool.isAbsent || entry?.state === 'Unknown';
  const asItWas = present?.backends.slice(1).find((each) => belongsTo(each, pool.name));
  const serving = entry?.state === 'Serving' && entry.service ? backendOf(pool.name, entry) : undefined;
  const backend = serving ?? (isUnseen && pool.state !== 'missing' ? asItWas : undefined);
  if (!backend) {
    const why = entry ? `does not serve there (${entry.state ?? 'Unknown'})` : 'is not there';
    return { ...NO_SHARE, whyNot: `pool ${pool.name} ${pool.state === 'missing' ? 'does not exist' : why}` };
  }
  const isInForce = live?.percentOf(backend.name) === percent;
  return {
    ...NO_SHARE,
    share: percent > 0 ? { backend, percent } : undefined,
    whyNot: isInForce ? undefined : 'the Gateway has not accepted the new weights yet',
  };
}

/** Undefined for a route that has never had a canary. Crossplane never removes a condition. */
export function canaryVerdict(
  { xr, canary }: Route,
  clusters: readonly { readonly name: string; readonly canary: CanaryOnCluster }[],
): Verdict<'CanaryApplied'> | undefined {
  if (!canary) {
    const message = 'The route has no canary, or it names the pool in poolRef.';
    return xrOf(xr.call).condition('CanaryApplied') && { reason: 'Available', message };
  }
  const lacking = clusters.flatMap(({ name, canary: { whyNot } }) => (whyNot ? `${name}: ${whyNot}` : []));
  const sentences = [
    `Pool ${canary.pool.name} gets ${canary.percent}% of the requests on ${clusters.length - lacking.length} of ${clusters.length} clusters.`,
    ...(lacking.length > 0 ? [`${listSome(lacking)}.`] : []),
  ];
  if (clusters.some(({ canary: { isRefused } }) => isRefused)) {
    const fix = 'Requests cannot be split with a picker; remove canary, or endpointPickerRef.';
    return { reason: 'CanaryRefused', message: [...sentences, fix].join(' ') };
  }
  const isApplied = lacking.length === 0 && clusters.length > 0;
  return { reason: isApplied ? 'Available' : 'WaitingForCanary', message: sentences.join(' ') };
}
