import type { Document } from '../util/document.ts';
import { asText } from '../util/json.ts';
import { MANIFEST, manifestNameOf, OBJECT } from './object.ts';
import { RELEASE, releaseNameOf } from './release.ts';

/**
 * What an Object or a Release manages on the workload cluster, such as `ConfigMap default/settings`.
 * Changing it orphans the old one, and two resources with one target delete it from under each other.
 */
export function targetOf(resource: Document): string | undefined {
  const kind = resource.get('kind');
  if (kind === RELEASE.kind) return describe('Helm release', releaseNameOf(resource));
  const manifestKind = kind === OBJECT.kind ? asText(resource.get(...MANIFEST, 'kind')) : undefined;
  const apiVersion = manifestKind && asText(resource.get(...MANIFEST, 'apiVersion'));
  if (!apiVersion) return undefined;
  const group = /^(.+)\//.exec(apiVersion)?.[1];
  return describe(group ? `${manifestKind}.${group}` : manifestKind, manifestNameOf(resource));
}

/** A cluster-scoped manifest is the same one with or without a namespace, which the API server ignores. */
export function sameTarget(a: string, b: string): boolean {
  const bare = (target: string): string => target.replace(/ [^ /]+\//, ' ');
  return a === b || bare(a) === b || a === bare(b);
}

function describe(
  kind: string,
  { name, namespace }: { name?: string | undefined; namespace?: string | undefined },
): string | undefined {
  return name && `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}
