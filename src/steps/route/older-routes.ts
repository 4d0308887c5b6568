import type { RouteSpec } from '../../api/fleet-spec.ts';
import { modelLabel } from '../../fleet/labels.ts';
import { lookUp, type Tenant } from '../../fleet/tenant.ts';
import { ANNOTATION } from '../../function/names.ts';
import { OBJECT } from '../../resources/object.ts';
import { annotationOf, isTerminating } from '../../resources/observed.ts';
import { asText } from '../../util/json.ts';

export function createdAt({ call }: Tenant): string {
  return asText(call.composite.get('metadata', 'creationTimestamp')) ?? '';
}

/** The routes that serve the same model in the same pool and came first, oldest first. Undefined until answered. */
export function olderRoutes(tenant: Tenant, { poolRef, modelName }: RouteSpec): string[] | undefined {
  const { name, namespace } = tenant;
  const objects = lookUp(tenant, 'duplicates', {
    ...OBJECT,
    namespace,
    match: { labels: modelLabel(namespace, poolRef.name, modelName) },
  });
  // Timestamps of one format sort as text. The name settles a tie.
  const own = `${createdAt(tenant)} ${name}`;
  const ranks = objects?.flatMap((object) => {
    const route = annotationOf(object, ANNOTATION.route);
    const rank = `${annotationOf(object, ANNOTATION.routeCreated) ?? ''} ${route ?? ''}`;
    return route !== undefined && route !== name && rank < own && !isTerminating(object) ? [rank] : [];
  });
  return ranks?.sort().map((rank) => rank.slice(rank.lastIndexOf(' ') + 1));
}
