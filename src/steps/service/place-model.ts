// A model on one front door. Its Backends and its policy come first, and only then the HTTPRoute that uses them: a missing
// Backend would take its share of the requests as errors, and a late policy would make Envoy rebuild the model's cluster.
import { listSome, quote } from '../../function/message.ts';
import { ANNOTATION } from '../../function/names.ts';
import { HIDE_KEY_HEADER } from '../../gateway/script/contract.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import { PolicyView } from '../../resources/views/policy.ts';
import type { JsonObject } from '../../util/json.ts';
import { type Backend, backendsOf, MAX_BACKENDS } from './backends.ts';
import type { Hop } from './hop.ts';
import { modelRoute } from './http-routes.ts';
import type { Model } from './models.ts';
import { failureOf, type PlacedRoute, placeRoute } from './place-route.ts';
import type { Site } from './site.ts';
import { POLICY_QUERY, trafficPolicy } from './traffic-policy.ts';

export interface ModelOnDoor extends PlacedRoute {
  readonly model: Model;
  /** Whether the front door forwards its requests, and a cluster may answer them. */
  readonly serves: boolean;
  /** Why it has no retries and no health checks there, with the fix. */
  readonly policyFault: string | undefined;
  /** Why some of its clusters get no requests from there. */
  readonly faults: readonly string[];
}

/** `hasFilters` says whether the filters that every HTTPRoute needs are on the cluster. */
export function placeModel(site: Site, model: Model, hasFilters: boolean): ModelOnDoor {
  const { xr, objects } = site;
  const item = model.route;
  const observed = objects.observed('modelRoute', item)?.manifestAs(HttpRouteView);
  const present = observed?.backendRefs;
  const policy = objects.put({
    part: 'modelPolicy',
    item,
    manifest: trafficPolicy(xr, item),
    query: POLICY_QUERY,
  });
  const { refs, faults } =
    model.hops && !site.isStatusLost
      ? chooseRefs(site, model.hops, present ?? [])
      : { refs: undefined, faults: [] };

  const isPrepared = present !== undefined || (hasFilters && policy?.ready === true);
  const backendRefs = refs ?? present;
  // The old Backends were not chosen for getting keys, unless they get them already.
  const needsKey = model.needsKey && (refs !== undefined || observed?.setsHeader(HIDE_KEY_HEADER) === true);
  const canBuild = isPrepared && backendRefs !== undefined && model.paths !== undefined;
  const route = placeRoute(site, {
    part: 'modelRoute',
    item,
    manifest: canBuild ? modelRoute(site, { ...model, needsKey }, backendRefs) : undefined,
    annotations: { [ANNOTATION.routeCreated]: model.created, [ANNOTATION.routeSelector]: model.selectedBy },
  });

  const [refusal] = objects.observed('modelPolicy', item)?.snapshotAs(PolicyView)?.refusals ?? [];
  const failure = failureOf(policy);
  const forwards = route.whyNotRouted === undefined && (route.live?.backendRefs.length ?? 0) > 0;
  return {
    ...route,
    model,
    serves: forwards && model.isListed,
    policyFault:
      refusal &&
      `the Gateway has refused the policy that retries its requests, "${quote(refusal.condition.message ?? '')}"; if the administrator has a BackendTrafficPolicy that selects every HTTPRoute, it must target the Gateway instead`,
    faults: failure === undefined ? faults : [`its policy fails: ${failure}`, ...faults],
  };
}

/** `refs` is undefined while a Backend is on its way. The HTTPRoute then keeps all that it has, and changes in one step. */
function chooseRefs(
  site: Site,
  hops: readonly Hop[],
  present: readonly JsonObject[],
): { refs: JsonObject[] | undefined; faults: string[] } {
  const all = backendsOf(site.xr, hops);
  const placed = all.slice(0, MAX_BACKENDS).map((backend) => {
    const { ready, failure } = placeBackend(site, backend);
    return { backend, failure, isUsable: ready || present.some(({ name }) => name === backend.ref.name) };
  });
  const beyond = all.slice(MAX_BACKENDS).flatMap(({ clusters }) => clusters);
  const isOnItsWay = placed.some(({ isUsable, failure }) => !isUsable && failure === undefined);
  return {
    refs: isOnItsWay
      ? undefined
      : placed.filter(({ isUsable }) => isUsable).map(({ backend }) => backend.ref),
    faults: [
      ...placed.flatMap(({ backend, failure }) =>
        failure === undefined
          ? []
          : `the Backend for ${listSome(backend.clusters, 4, ', ')} fails: ${failure}`,
      ),
      ...(beyond.length > 0
        ? [
            `${listSome(beyond, 4, ', ')} get no requests, as more than ${MAX_BACKENDS} clusters differ in their weight or their HTTPS hostname`,
          ]
        : []),
    ],
  };
}

function placeBackend({ objects }: Site, backend: Backend): { ready: boolean; failure: string | undefined } {
  const needs = backend.needs.map((piece) => objects.put(piece));
  // Envoy must not ask for a name before DNS has it, nor be told to trust a ConfigMap that is not there.
  const hasNeeds = needs.every((each) => each?.ready);
  const placed = objects.put({ ...backend, manifest: hasNeeds ? backend.manifest : undefined });
  const failure = [...needs, placed].map(failureOf).find((each) => each !== undefined);
  return { ready: hasNeeds && placed?.ready === true, failure };
}
