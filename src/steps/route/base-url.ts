// The URL that leads to a route on one cluster: that of the best listener which the route is really on.
import type { LabelSelector } from '../../api/fields.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { keyOf } from '../../fleet/keys.ts';
import { selects } from '../../fleet/selector.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { LABEL } from '../../function/names.ts';
import { newName } from '../../resources/naming.ts';
import { OBJECT } from '../../resources/object.ts';
import type { Parent } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ResourceView } from '../../resources/views/resource.ts';
import type { PublishedListener } from '../../resources/views/serving-stack.ts';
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

/** The cluster's own URL, unless the route is only on other listeners. Undefined if none of those has a URL. */
export function baseUrl(route: Route, attachment: Attachment): string | undefined {
  const { gateway, url, listeners } = attachment.cluster;
  // With one listener the cluster publishes no list, and the Gateway's own answer says whether the route is on it.
  if (url === undefined || !listeners) return url;

  const named = attachment.parents.flatMap((parent) =>
    gateway && isSameGateway(parent, gateway) ? (parent.sectionName ?? []) : [],
  );
  const urls = listeners
    .filter(({ name }) => named.length === 0 || named.includes(name))
    .filter((listener) => admits(route, attachment, listener))
    .map((listener) => listener.url);
  return urls.includes(url) ? url : urls[0];
}

function admits(
  route: Route,
  attachment: Attachment,
  { url, namespaceSelector }: PublishedListener,
): boolean {
  if (!namespaceSelector) return true;
  const labels = goesByNameAlone(namespaceSelector)
    ? { [LABEL.namespaceName]: route.xr.namespace }
    : namespaceLabels(route, attachment);
  // While the labels are not known, the route keeps the URL that it has.
  return labels ? selects(namespaceSelector, labels) : attachment.lastUrl?.startsWith(`${url}/`) === true;
}

function goesByNameAlone({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  const keys = [...Object.keys(matchLabels), ...matchExpressions.map(({ key }) => key)];
  return keys.every((key) => key === LABEL.namespaceName);
}

/** The labels of the route's namespace on the workload cluster, as the pool's Object for that namespace last saw them. */
function namespaceLabels({ xr, poolType }: Route, { cluster, pool }: Attachment): JsonObject | undefined {
  const { group, kind } = ResourceView.of(poolType);
  const name = newName({ group, kind, name: pool.name }, keyOf('namespace', cluster.name).text);
  const [object] =
    answerTo(xr.call, lookupOf('namespace', { ...OBJECT, namespace: xr.namespace, match: { name } })) ?? [];
  return object && new ObjectView(object).snapshot?.labels;
}
