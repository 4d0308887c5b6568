// The URL that leads to a route on one cluster: that of the best listener which the route is really on.
import type { Cluster } from '../../fleet/cluster.ts';
import { keyOf } from '../../fleet/keys.ts';
import { listenerUrl } from '../../fleet/listener-url.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { newName } from '../../resources/naming.ts';
import { OBJECT } from '../../resources/object.ts';
import type { Parent } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ResourceView } from '../../resources/views/resource.ts';
import type { JsonObject } from '../../util/json.ts';
import type { Pool } from './find-pool.ts';
import { isSameGateway } from './parents.ts';
import type { Route } from './route.ts';

interface Attachment {
  readonly cluster: Cluster;
  readonly parents: readonly Parent[];
  /** The pool that gets the requests. */
  readonly pool: Pool;
  /** The endpoint's URL in the route's last status. */
  readonly lastUrl: string | undefined;
}

export function baseUrl(route: Route, attachment: Attachment): string | undefined {
  const { cluster, parents, lastUrl } = attachment;
  const sections = parents.flatMap((parent) =>
    cluster.gateway && isSameGateway(parent, cluster.gateway) ? (parent.sectionName ?? []) : [],
  );
  const labels = (): JsonObject | undefined => namespaceLabels(route, attachment);
  return listenerUrl(cluster, { namespace: route.xr.namespace, sections, labels, lastUrl });
}

/** The labels of the route's namespace on the workload cluster, as the pool's Object for that namespace last saw them. */
function namespaceLabels({ xr, poolType }: Route, { cluster, pool }: Attachment): JsonObject | undefined {
  const { group, kind } = ResourceView.of(poolType);
  const name = newName({ group, kind, name: pool.name }, keyOf('namespace', cluster.name).text);
  const [object] =
    answerTo(xr.call, lookupOf('namespace', { ...OBJECT, namespace: xr.namespace, match: { name } })) ?? [];
  return object && new ObjectView(object).snapshot?.labels;
}
