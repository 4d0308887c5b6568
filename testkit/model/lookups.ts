// Crossplane's answers to a function's requirements.
import { controllerOf, idFor } from './objects.ts';
import type { Store } from './store.ts';

/** By label with no namespace, a lookup spans all namespaces. By name it does not. */
export function selects(selector: any, { apiVersion, kind, metadata }: any): boolean {
  const { namespace, matchName, matchLabels } = selector;
  if (kind !== selector.kind || apiVersion !== selector.apiVersion) return false;
  if (matchName !== undefined)
    return metadata.name === matchName && (!metadata.namespace || metadata.namespace === namespace);
  return (
    (!namespace || metadata.namespace === namespace) &&
    Object.entries(matchLabels?.labels ?? {}).every(([key, value]) => metadata.labels?.[key] === value)
  );
}

/** Snapshots of what a selector finds, in order of namespace and name. */
export function lookUp(store: Store, selector: any): any[] {
  const { apiVersion, kind, namespace, matchName } = selector;
  const place = ({ metadata }: any) => idFor('', '', metadata.namespace, metadata.name);
  const named = (within?: string) => store.objects.get(idFor(apiVersion, kind, within, matchName)) ?? [];
  const found =
    matchName === undefined
      ? store.filter((object) => selects(selector, object))
      : [...new Set([namespace, undefined].flatMap(named))];
  return found.sort((a, b) => (place(a) < place(b) ? -1 : 1)).map((object) => ({ ...object }));
}

/** Whether a write wakes an XR, which watches what it composes and what it requires. `before` is the object as it was. */
export function isWatchedBy(store: Store, xr: any, object: any, before: any): boolean {
  const selectors = Object.values(store.notesOf(xr).asked?.[0] ?? {});
  const watched = (selector: any) => selects(selector, object) || (before && selects(selector, before));
  return xr.metadata.uid === controllerOf(object)?.uid || selectors.some(watched);
}
