// Gives each resource its key. A key that changes deletes what is behind it, so a resource that is installed keeps the
// key that it has, wherever it now stands in the Input. Only a new resource gets a key from its component's name.
import { withManifestMetadata } from '../../../resources/object.ts';
import type { ProviderConfigRef } from '../../../resources/provider-config.ts';
import { describeTarget, isSameTarget, type Target } from '../../../resources/target.ts';
import { asManaged } from '../../../resources/views/as-managed.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import type { JsonObject } from '../../../util/json.ts';
import { digest } from '../../../util/text.ts';
import type { InstalledResource } from '../installed.ts';
import type { Stack } from '../stack.ts';
import type { ComposedResource } from './rendered.ts';

export interface WantedResource {
  readonly component: string;
  readonly resource: JsonObject;
  readonly target: Target;
  /** The key that it gets if it is new and that key is free. */
  readonly preferredKey: string;
  /** The key of the installed resource, if the caller has found it already. */
  readonly installedKey?: string | undefined;
}

export interface KeyedResource extends ComposedResource {
  readonly component: string;
  /** Set if it cannot be composed without orphaning what its component has installed. */
  readonly error?: string | undefined;
}

/** `reserved` are the keys that a new resource must not take, unless one is the name of its own component. */
export function assignKeys(
  stack: Stack,
  wanted: readonly WantedResource[],
  reserved: ReadonlySet<string>,
  config: ProviderConfigRef,
): KeyedResource[] {
  const keys = new Map<WantedResource, string>();
  const taken = new Set<string>();
  const assign = (find: (each: WantedResource) => string | undefined): void => {
    for (const each of wanted) {
      const key = keys.has(each) ? undefined : find(each);
      if (key === undefined || taken.has(key)) continue;
      keys.set(each, key);
      taken.add(key);
    }
  };
  const { installed } = stack;
  const atPreferredKey = (
    each: WantedResource,
    matches: (object: ObjectView) => boolean,
  ): string | undefined => {
    const preferred = installed.atKey(each.preferredKey);
    return preferred && !taken.has(preferred.key) && matches(preferred.resource.as(ObjectView))
      ? preferred.key
      : undefined;
  };
  const firstFree = (candidates: readonly InstalledResource[]): string | undefined =>
    candidates.find(({ key }) => !taken.has(key))?.key;

  // Each round ends before the next begins, so that a surer match is never beaten by an earlier, looser one.
  assign(({ installedKey }) => installedKey);
  assign(
    (each) =>
      atPreferredKey(each, ({ target }) => isSameTarget(target, each.target)) ??
      firstFree(installed.objectsFor(each.target, config)),
  );
  assign(
    (each) =>
      atPreferredKey(each, (object) => object.manages(each.target)) ??
      firstFree(installed.objectsInAnyNamespace(each.target, config)),
  );
  assign((each) => (isFree(stack, each, reserved) ? each.preferredKey : undefined));

  return wanted.map((each) => {
    const { component, resource, target, preferredKey } = each;
    const key = keys.get(each);
    if (key !== undefined) return { component, key, resource: withInstalledNamespace(stack, key, each) };
    return {
      component,
      key: `${preferredKey}-${digest(8, describeTarget(target))}`,
      resource,
      error: taken.has(preferredKey) ? undefined : renameError(stack, each),
    };
  });
}

function isFree({ installed }: Stack, wanted: WantedResource, reserved: ReadonlySet<string>): boolean {
  const { component, preferredKey, resource } = wanted;
  const holder = asManaged(installed.atKey(preferredKey)?.resource);
  if (preferredKey !== component) return holder?.target === undefined && !reserved.has(preferredKey);
  if (holder?.target === undefined) return true;
  // A component's only manifest can be put right in place, as long as the cluster has never taken it.
  return (
    holder.kind === resource.kind && !holder.isReady && !holder.hasCreated && !holder.as(ObjectView).snapshot
  );
}

/** A component's only resource has changed its target, and no other component wants the old one. That is likely a typo. */
function renameError(
  { installed }: Stack,
  { component, preferredKey, target }: WantedResource,
): string | undefined {
  const old =
    preferredKey === component ? asManaged(installed.atKey(preferredKey)?.resource)?.target : undefined;
  return (
    old &&
    `${component} cannot change from ${describeTarget(old)} to ${describeTarget(target)}, as that would orphan the first; change it back, or give the component a new name`
  );
}

/** A manifest of a namespaced kind that has lost its namespace stays where it is installed. */
function withInstalledNamespace(
  { installed }: Stack,
  key: string,
  { resource, target }: WantedResource,
): JsonObject {
  if (target.namespace !== undefined) return resource;
  const object = installed.atKey(key)?.resource.as(ObjectView);
  const namespace = object?.target?.namespace;
  return namespace !== undefined && object?.snapshot?.namespace === namespace
    ? withManifestMetadata(resource, { namespace })
    : resource;
}
