// Whether a key has reached every endpoint and front door that it opens. Routes and services each look the ApiKeys up, and say
// in their status which of them each endpoint accepts. So an ApiKey puts nothing on any cluster, and only reads that.
import type { ApiKeySpec } from '../../api/api-key.ts';
import type { ApiKeyInput } from '../../api/inputs.ts';
import type { Endpoint } from '../../api/statuses.ts';
import { accepts } from '../../fleet/access/accepted.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';
import { ModelRouteView } from '../../resources/views/model-route.ts';
import { ModelServiceView } from '../../resources/views/model-service.ts';

type Reported = Pick<Endpoint, 'cluster' | 'state' | 'keys'>;

/** Of these, those that are being deleted are left out. Each is undefined until Crossplane has answered. */
export interface Opened {
  /** The routes that the key opens. */
  readonly routes: readonly ModelRouteView[] | undefined;
  /** All the services of its namespace. */
  readonly services: readonly ModelServiceView[] | undefined;
}

export function findOpened({ call, namespace }: NamespacedXr, input: ApiKeyInput, spec: ApiKeySpec): Opened {
  // By name, a key is not run again for what happens to other routes.
  const matches = spec.routes ? [...new Set(spec.routes)].map((name) => ({ name })) : [{ labels: {} }];
  const routes = matches.map((match) =>
    answerTo(call, lookupOf('routes', { ...input.routes, namespace, match })),
  );
  const services = answerTo(
    call,
    lookupOf('services', { ...input.services, namespace, match: { labels: {} } }),
  );
  return {
    routes: routes.includes(undefined)
      ? undefined
      : routes
          .flatMap((each) => each ?? [])
          .map((each) => new ModelRouteView(each))
          .filter((each) => !each.isBeingDeleted),
    services: services?.map((each) => new ModelServiceView(each)).filter((each) => !each.isBeingDeleted),
  };
}

export function reachVerdict(
  spec: ApiKeySpec,
  { routes, services }: Opened,
  digest: string,
): Verdict<'KeyReady'> {
  if (!routes || !services) {
    const message = 'Crossplane has not answered the lookups of routes and services yet.';
    return { reason: 'WaitingForLookup', message };
  }
  const names = new Set(routes.map(({ name }) => name));
  const reached = services.filter(({ routeNames }) => routeNames.some((name) => names.has(name)));
  const checking = [
    ...routes
      .filter(({ needsKey }) => needsKey)
      .map((xr) => ({ xr, title: `route ${xr.name ?? ''}`, endpoints: inUse(xr.endpoints) })),
    ...reached.map((xr) => ({
      xr,
      title: `service ${xr.name ?? ''}`,
      endpoints: inUse(xr.endpoints).filter(({ keys }) => keys !== undefined),
    })),
  ];

  const behind = checking.filter(({ endpoints }) => endpoints.some(({ keys }) => !accepts(keys, digest)));
  const full = behind.find(({ xr }) => xr.condition('KeysApplied')?.reason === 'TooManyKeys');
  if (full) {
    const message = `There is no room for it in ${full.title}. Delete some ApiKeys, or let each open fewer routes.`;
    return { reason: 'TooManyKeys', message };
  }
  const waits = [
    ...behind.flatMap(({ title, endpoints }) =>
      endpoints
        .filter(({ keys }) => !accepts(keys, digest))
        .map(({ cluster, state }) =>
          state === 'Unknown'
            ? `${cluster} cannot be reached, and does not accept it for ${title}`
            : `${cluster} does not accept it for ${title} yet`,
        ),
    ),
    ...namedButAbsent(spec, routes, reached),
  ];
  if (waits.length > 0) return { reason: 'WaitingForEndpoints', message: `${listSome(waits.sort())}.` };
  if (checking.some(({ endpoints }) => endpoints.length > 0))
    return { reason: 'Available', message: 'Every endpoint that it opens accepts it.' };
  return {
    reason: 'OpensNothing',
    message:
      'No endpoint asks for it yet. Give a route that it opens access: Key, or put one behind a ModelService.',
  };
}

/** A new endpoint is created with all of its keys, and an old one takes no new requests. Neither makes a key unready. */
function inUse(endpoints: readonly Reported[]): Reported[] {
  return endpoints.filter(({ state }) => state !== 'NotRouted' && state !== 'Draining');
}

/** What the spec names, and the key cannot be used with yet. */
function namedButAbsent(
  { routes: named = [], serviceRef }: ApiKeySpec,
  routes: readonly ModelRouteView[],
  reached: readonly ModelServiceView[],
): string[] {
  const absent = [...new Set(named)].flatMap((name) => {
    const route = routes.find((each) => each.name === name);
    if (!route) return `route ${name} does not exist`;
    return inUse(route.endpoints).length > 0 ? [] : `route ${name} is not routed on any cluster`;
  });
  if (!serviceRef) return absent;
  const service = reached.find(({ name }) => name === serviceRef.name);
  if (!service) return [...absent, `service ${serviceRef.name} has none of the routes that it opens`];
  return inUse(service.endpoints).length > 0
    ? absent
    : [...absent, `service ${serviceRef.name} is not routed on any front door`];
}
