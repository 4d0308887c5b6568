// The URL that leads to a tenant's HTTPRoute on one cluster: that of the best listener which the HTTPRoute is really on.
import type { LabelSelector } from '../api/fields.ts';
import { LABEL } from '../function/names.ts';
import type { PublishedListener } from '../resources/views/serving-stack.ts';
import type { JsonObject } from '../util/json.ts';
import type { Cluster } from './cluster.ts';
import { selects } from './selector.ts';

interface Attachment {
  readonly namespace: string;
  /** The listeners that the HTTPRoute names. With none, it is on all that admit its namespace. */
  readonly sections: readonly string[];
  /** The labels of that namespace on the cluster, if they are known. It is called only if a listener selects by them. */
  readonly labels: () => JsonObject | undefined;
  /** The endpoint's URL in the XR's last status. */
  readonly lastUrl: string | undefined;
}

/** The cluster's own URL, unless the HTTPRoute is only on other listeners. Undefined if none of those has a URL. */
export function listenerUrl({ url, listeners }: Cluster, attachment: Attachment): string | undefined {
  // With one listener the cluster publishes no list, and the Gateway's own answer says whether the route is on it.
  if (url === undefined || !listeners) return url;

  const { sections } = attachment;
  const urls = listeners
    .filter(({ name }) => sections.length === 0 || sections.includes(name))
    .filter((listener) => admits(listener, attachment))
    .map((listener) => listener.url);
  return urls.includes(url) ? url : urls[0];
}

function admits({ url, namespaceSelector }: PublishedListener, attachment: Attachment): boolean {
  if (!namespaceSelector) return true;
  const labels = goesByNameAlone(namespaceSelector)
    ? { [LABEL.namespaceName]: attachment.namespace }
    : attachment.labels();
  // While the labels are not known, the endpoint keeps the URL that it has.
  return labels ? selects(namespaceSelector, labels) : attachment.lastUrl?.startsWith(`${url}/`) === true;
}

function goesByNameAlone({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  const keys = [...Object.keys(matchLabels), ...matchExpressions.map(({ key }) => key)];
  return keys.every((key) => key === LABEL.namespaceName);
}
