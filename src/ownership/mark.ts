// The mark is an annotation on what we put on a workload cluster. It says which XR owns the object, and through which
// cluster, such as `ModelRoute.inference.fn.crossplane.io team-a/llama on gpu-east`. It holds names and no UID, as a
// restore from a backup changes every UID.
import { type Lookup, lookupOf } from '../function/lookup.ts';
import { LABEL } from '../function/names.ts';
import { OBJECT } from '../resources/object.ts';
import type { ObjectView } from '../resources/views/object.ts';
import type { ResourceView } from '../resources/views/resource.ts';
import { digest } from '../util/text.ts';

export interface Owner {
  /** The XR's kind and group, as `Kind.group`. */
  readonly type: string;
  readonly namespace: string | undefined;
  readonly name: string;
  readonly cluster: string;
}

/** An XR that wants things on one workload cluster. */
export interface Claimant {
  readonly owner: Owner;
  /** A tenant's pool or route has an Object for each cluster, so a mark is its own only if it names that cluster too. */
  readonly role: 'administrator' | 'tenant';
  /** What it may take over: what it left there itself under another cluster's name, or whatever no live XR owns. */
  readonly adopts: 'Nothing' | 'OwnOrphans' | 'AnyOrphan';
  /** The stack's observer of kube-system. Undefined until there is one, and `none` if there will be none, and so no lock. */
  readonly clusterObserver: () => ObjectView | 'none' | undefined;
}

export function ownerOf({ kind = '', group, namespace, name = '' }: ResourceView, cluster: string): Owner {
  return { type: `${kind}.${group}`, namespace, name, cluster };
}

export function markOf({ type, namespace, name, cluster }: Owner): string {
  return `${type} ${namespace === undefined ? '' : `${namespace}/`}${name} on ${cluster}`;
}

/** Undefined for a text that markOf did not write. Anyone with access to the workload cluster can edit a mark. */
export function parseMark(mark: string): Owner | undefined {
  const [, type, namespace, name, cluster] =
    /^([\w.-]{1,320}) (?:([a-z0-9-]{1,63})\/)?([a-z0-9][a-z0-9.-]{0,252}) on ([\w.-]{1,253})$/.exec(mark) ??
    [];
  return type && name && cluster ? { type, namespace, name, cluster } : undefined;
}

export function isSameXr(a: Owner, b: Owner): boolean {
  return a.type === b.type && a.namespace === b.namespace && a.name === b.name;
}

/** An owner has many Objects, and its mark is hashed once for them all. */
const hashes = new WeakMap<Owner, string>();

/** The label on an owner's Objects and provider configs. A lookup selects by label only, and a mark is too long for one. */
export function ownerLabel(owner: Owner): Record<string, string> {
  const hash = hashes.get(owner) ?? digest(32, markOf(owner));
  hashes.set(owner, hash);
  return { [LABEL.owner]: hash };
}

export function objectsLookup(owner: Owner): Lookup {
  return lookupOf('owner-objects', { ...OBJECT, match: { labels: ownerLabel(owner) } });
}
