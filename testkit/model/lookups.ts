// Crossplane's answers to a function's requirements.
import { idFor } from './objects.ts';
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
  const place = ({ metadata }: any) => idFor('', '', metadata.namespace, metadata.name);
  return store
    .filter((object) => selects(selector, object))
    .sort((a, b) => (place(a) < place(b) ? -1 : 1))
    .map((object) => ({ ...object }));
}
