// The labels and annotations by which pools, and other routes for the same model, find and read a route's Object.
import { poolServiceOf } from '../../fleet/backend.ts';
import { modelLabel, otherPoolLabel, poolLabel } from '../../fleet/labels.ts';
import { ANNOTATION, LABEL } from '../../function/names.ts';
import { annotated, labelled } from '../../resources/metadata.ts';
import { serviceNameOf } from '../../resources/service.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import type { JsonObject } from '../../util/json.ts';
import { firstCreated } from './older-routes.ts';
import type { Route } from './route.ts';

/**
 * The pools, other than those in the spec, that may get requests from the HTTPRoute, by the names of their Services. Until
 * the Gateways have accepted an edit, their proxies go on using the pools that it had before.
 */
export function otherPoolsInUse(
  { pool, canary }: Route,
  observed: ObjectView | undefined,
  isAccepted: boolean,
): string[] {
  const httpRoutes = [
    observed?.manifestAs(HttpRouteView),
    observed?.may('Update') ? observed.snapshotAs(HttpRouteView) : undefined,
  ];
  const present = httpRoutes.flatMap((each) => each?.backends.map(poolServiceOf) ?? []);
  const earlier = isAccepted
    ? []
    : Object.keys(observed?.labels ?? {}).flatMap((key) => key.split(LABEL.otherPoolPrefix).slice(1));
  const named = [pool, canary?.pool].map((each) => each && serviceNameOf(each.name));
  return [...new Set([...present, ...earlier])].filter((service) => !named.includes(service));
}

export function findable(
  { xr, spec, canary }: Route,
  cluster: string,
  object: JsonObject,
  otherPools: readonly string[],
): JsonObject {
  const { poolRef, modelName } = spec;
  const labels = [
    poolLabel(xr.namespace, poolRef.name),
    modelLabel(xr.namespace, poolRef.name, modelName),
    ...otherPools.map(otherPoolLabel),
    canary ? otherPoolLabel(serviceNameOf(canary.pool.name)) : {},
  ];
  return annotated(labels.reduce(labelled, object), {
    [ANNOTATION.cluster]: cluster,
    [ANNOTATION.modelName]: modelName,
    [ANNOTATION.route]: xr.name,
    [ANNOTATION.routeCreated]: firstCreated(xr),
  });
}
