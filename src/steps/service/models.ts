// The models of a service: the routes that it selects, and for each the clusters that may get its requests.
import { routeSpec } from '../../api/fleet-spec.ts';
import type { ServiceInput } from '../../api/inputs.ts';
import type { ModelEntry, ServiceSpec } from '../../api/model-service.ts';
import { type Endpoint, type State, STATES } from '../../api/statuses.ts';
import { pathsOf } from '../../fleet/paths.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { clip } from '../../function/message.ts';
import { ANNOTATION } from '../../function/names.ts';
import { CompositeView } from '../../resources/views/composite.ts';
import { InferenceClusterView } from '../../resources/views/inference-cluster.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { failed } from '../../util/result.ts';
import { byText } from '../../util/text.ts';
import { type Hop, hopTo } from './hop.ts';
import { type Clusters, passesKeys, whyKeysBar } from './pass-keys.ts';
import { withRoom } from './room.ts';
import { type SelectedRoute, type Selection, selectRoutes } from './select-routes.ts';

export interface Model extends Pick<SelectedRoute, 'selectedBy'> {
  /** The text that a request gives as `model`. */
  readonly name: string;
  readonly route: string;
  /** When the route was first created. */
  readonly created: string;
  /** Undefined while the route's spec is refused. What it has on the front doors then stays as it is. */
  readonly paths: readonly string[] | undefined;
  /** Whether its clusters get the caller's key. */
  readonly needsKey: boolean;
  /** Undefined while the route has no status. Its requests then go where they went. */
  readonly hops: readonly Hop[] | undefined;
  readonly state: State;
  /** Whether it serves, or did when it was last seen. */
  readonly isListed: boolean;
  /** Why some of its endpoints get no requests, with the fix. */
  readonly faults: readonly string[];
}

export interface Models extends Pick<Selection, 'ignoresEdit'> {
  /** Oldest first. */
  readonly served: readonly Model[];
  /** For the status: those, and the routes that are left out. */
  readonly entries: readonly ModelEntry[];
  /** The routes and the clusters in use that are not there, or have no status. */
  readonly absent: readonly string[];
}

const CHECKED = routeSpec.pick({ modelName: true, paths: true });

/** Undefined until Crossplane has answered. */
export function findModels(
  xr: NamespacedXr,
  input: ServiceInput,
  spec: ServiceSpec,
  doorCount: number,
): Models | undefined {
  const selection = selectRoutes(xr, input.routes, spec.routeSelector ?? {});
  const clusterList = answerTo(xr.call, lookupOf('clusters', { ...input.clusters, match: { labels: {} } }));
  if (!selection || !clusterList) return undefined;

  const clusters = new Map(
    clusterList.map((each) => new InferenceClusterView(each)).map((each) => [each.name, each]),
  );
  const placed = placedRoutes(xr);
  const all = selection.routes
    .flatMap((route) => modelOf(route, placed, spec, clusters) ?? [])
    .sort((a, b) => byText(a.created, b.created) || byText(a.route, b.route));

  const oldest = new Map(all.toReversed().map((model) => [model.name, model]));
  const distinct = all.filter((model) => oldest.get(model.name) === model);
  const served = withRoom(xr, distinct, doorCount);
  const servedRoutes = new Set(served.map(({ route }) => route));

  const known = new Set(all.filter(({ hops }) => hops).map(({ route }) => route));
  const inUse = new Set(served.flatMap(({ hops = [] }) => hops.map(({ cluster }) => cluster)));
  return {
    served,
    ignoresEdit: selection.ignoresEdit,
    entries: all.map((model) => {
      const { name, route, state } = model;
      const leftOut = oldest.get(name) === model ? 'TooManyModels' : 'DuplicateModel';
      return { name, route, state: servedRoutes.has(route) ? state : leftOut };
    }),
    absent: [
      ...[...placed.keys()].filter((name) => !known.has(name)).map((name) => `${input.routes.kind} ${name}`),
      ...[...inUse]
        .filter((name) => !clusters.get(name)?.as(CompositeView).hasVerdict())
        .map((name) => `${input.clusters.kind} ${name}`),
    ],
  };
}

/** The routes that are on a front door, each with its age. A restore gives a route a new creationTimestamp. */
function placedRoutes({ call, objects }: NamespacedXr): Map<string, string | undefined> {
  return new Map(
    objects
      .filter(({ part }) => part === 'modelRoute')
      .map(({ item = '', text }) => [
        item,
        ObjectView.observed(call, text)?.annotation(ANNOTATION.routeCreated),
      ]),
  );
}

function modelOf(
  { view, selectedBy }: SelectedRoute,
  placed: ReadonlyMap<string, string | undefined>,
  spec: ServiceSpec,
  clusters: Clusters,
): Model | undefined {
  const { name: route, modelName: name, creationTimestamp = '' } = view;
  if (route === undefined || name === undefined) return undefined;
  // An XRD of the user's own may let anything in, and one bad path would make Envoy refuse the routes of every tenant.
  const checked = CHECKED.safeParse({ modelName: name, paths: view.paths });
  const created = placed.get(route) ?? creationTimestamp;
  const needsKey = passesKeys(view, clusters);
  const common = { name: checked.success ? name : clip(name, 253), route, created, needsKey, selectedBy };
  if (!checked.success) {
    const faults = [`route ${route} has an invalid modelName or paths; read its conditions`];
    return { ...common, paths: undefined, hops: undefined, state: 'Unknown', isListed: false, faults };
  }
  const paths = pathsOf(checked.data);
  if (!view.as(CompositeView).hasVerdict())
    return { ...common, paths, hops: undefined, state: 'Unknown', isListed: true, faults: [] };

  const tried = view.endpoints
    .filter(({ url, state }) => url !== undefined && state !== 'Draining')
    .map((endpoint) => {
      const bar = whyKeysBar(endpoint, clusters, needsKey);
      return {
        endpoint,
        hop: bar === undefined ? hopTo(endpoint, clusters.get(endpoint.cluster), spec) : failed(bar),
      };
    });
  const possible = tried.flatMap(({ endpoint, hop }) =>
    hop.ok && hop.value.weight > 0 ? { endpoint, hop: hop.value } : [],
  );
  const preferred = possible.filter(({ endpoint }) => endpoint.ready || endpoint.state === 'Unknown');
  // With none of those, the health checks find the first cluster that recovers, also while the control plane is away.
  const used = preferred.length > 0 ? preferred : possible;
  return {
    ...common,
    paths,
    hops: used.map(({ hop }) => hop),
    state: STATES.findLast((state) => used.some(({ endpoint }) => endpoint.state === state)) ?? 'NotRouted',
    isListed: used.some(({ endpoint }) => mayAnswer(endpoint)),
    faults: tried.flatMap(({ endpoint, hop }) =>
      hop.ok ? [] : `${endpoint.cluster} gets no requests, as ${hop.error}`,
    ),
  };
}

function mayAnswer({ state, ready }: Endpoint): boolean {
  return state === 'Serving' || (state === 'Unknown' && ready);
}
