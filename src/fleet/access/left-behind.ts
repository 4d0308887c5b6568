// The clusters that a route or a service has left, and that still have its HTTPRoute, which may accept a revoked key.
import { answerTo } from '../../function/lookup.ts';
import { userLookup } from '../../resources/usage.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { UsageView } from '../../resources/views/usage.ts';
import { keyOf, type Part } from '../keys.ts';
import type { NamespacedXr } from '../xr.ts';
import { type KeyedEndpoint, keysField } from './accepted.ts';

interface Departure {
  /** The part whose HTTPRoute checks keys. */
  readonly part: Part;
  /** The endpoints that the XR still has. */
  readonly staying: readonly { readonly name: string }[];
  /** The digests that those are given. A cluster that was left gets no new keys, so these count as accepted there. */
  readonly wanted: readonly string[];
  /** The digests that such an HTTPRoute lets in. Undefined if it lets everyone in. */
  readonly letIn: (httpRoute: HttpRouteView | undefined) => string[] | undefined;
}

/** A Usage stays until the Object that it protects has gone, and leave.ts looks that up anyway. */
export function leftBehind({ call, usages }: NamespacedXr, departure: Departure): KeyedEndpoint[] {
  const { staying, wanted, letIn } = departure;
  return usages.flatMap(({ part, cluster, text }) => {
    if (part !== departure.part || staying.some(({ name }) => name === cluster)) return [];
    const usage = UsageView.observed(call, text);
    const lookup = usage && userLookup(call, usage);
    const found = call.observed.get(keyOf(part, cluster).text) ?? (lookup && answerTo(call, lookup)?.[0]);
    const object = found && new ObjectView(found);
    if (!object?.may('Update')) return [];
    const digests = letIn(object.snapshotAs(HttpRouteView));
    const why = `the ${part === 'door' ? 'service' : 'route'} has left it, and its HTTPRoute is not deleted yet`;
    return { name: cluster, keys: digests && keysField([...new Set([...digests, ...wanted])]), why };
  });
}
