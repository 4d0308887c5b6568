// What is installed already. Crossplane knows a composed resource by its key, and deletes it when that key goes. But
// keys change: a component is renamed, a manifest moves, another function chose other keys. So this is the one place
// that matches what the stack wants with what is observed, and it goes by the target, whoever composed it.
import type { Call } from '../../function/call.ts';
import { ANNOTATION } from '../../function/names.ts';
import { OBJECT } from '../../resources/object.ts';
import type { ProviderConfigRef } from '../../resources/provider-config.ts';
import { referenceId, referenceTo } from '../../resources/reference.ts';
import { RELEASE } from '../../resources/release.ts';
import { describeTarget, type Target, withoutNamespace } from '../../resources/target.ts';
import { USAGE } from '../../resources/usage.ts';
import type { ManagedView } from '../../resources/views/managed.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ReleaseView } from '../../resources/views/release.ts';
import { ResourceView, type ViewClass } from '../../resources/views/resource.ts';
import { groupBy } from '../../util/group.ts';
import { sameJson } from '../../util/json.ts';
import { byText } from '../../util/text.ts';

/** An observed resource that no earlier step wants. */
export interface InstalledResource<V extends ResourceView = ResourceView> {
  readonly key: string;
  readonly resource: V;
  /** The component that this step composed it for. Undefined if another step or function composed it. */
  readonly component: string | undefined;
}

/** What a Usage's `of` or `by` would call it. */
export function idOf({ resource }: InstalledResource): string | undefined {
  return referenceId(referenceTo(resource));
}

type InstalledObject = InstalledResource<ObjectView>;

interface ObjectIndex {
  readonly config: ProviderConfigRef;
  readonly byTarget: ReadonlyMap<string, readonly InstalledObject[]>;
  readonly byName: ReadonlyMap<string, readonly InstalledObject[]>;
  readonly withNoNamespace: ReadonlyMap<string, readonly InstalledObject[]>;
}

export class Installed {
  /** In order of key. */
  readonly all: readonly InstalledResource[];
  readonly #byKey: ReadonlyMap<string, InstalledResource>;
  #index: ObjectIndex | undefined;

  constructor(call: Call) {
    this.all = [...call.observed]
      .filter(([key]) => !call.desired.resources.has(key))
      .sort(([a], [b]) => byText(a, b))
      .map(([key, document]) => {
        const resource = new ResourceView(document);
        return { key, resource, component: resource.annotation(ANNOTATION.component) };
      });
    this.#byKey = new Map(this.all.map((each) => [each.key, each]));
  }

  atKey(key: string): InstalledResource | undefined {
    return this.#byKey.get(key);
  }

  /** The resource of a component that has only one, such as the Gateway or a provider config. */
  ofComponent(name: string): InstalledResource | undefined {
    const atOwnKey = this.atKey(name);
    if (atOwnKey && (atOwnKey.component ?? name) === name) return atOwnKey;
    return this.all.find(({ component, resource }) => component === name && resource.kind !== USAGE.kind);
  }

  /**
   * The Objects whose manifest is this very target, with this step's own first. Another function's Object counts only if
   * it uses `config`, as otherwise it may lead to another cluster.
   */
  objectsFor(target: Target, config: ProviderConfigRef): readonly InstalledObject[] {
    return this.#objects(config).byTarget.get(describeTarget(target)) ?? [];
  }

  /** On the same terms, the Objects that manage this target because it has no namespace, or they have none. */
  objectsInAnyNamespace(target: Target, config: ProviderConfigRef): readonly InstalledObject[] {
    const { byName, withNoNamespace } = this.#objects(config);
    return (target.namespace === undefined ? byName : withNoNamespace).get(withoutNamespace(target)) ?? [];
  }

  /** On the same terms, the Objects that manage a target of this kind and name, whatever its namespace. */
  objectsNamedLike(target: Target, config: ProviderConfigRef): readonly InstalledObject[] {
    return this.#objects(config).byName.get(withoutNamespace(target)) ?? [];
  }

  /** The Releases, on the same terms. */
  releases(config: ProviderConfigRef): InstalledResource<ReleaseView>[] {
    return this.#ofKind(RELEASE.kind, ReleaseView).filter((each) => isReachedBy(each, config));
  }

  /** Most calls find every Object at the key where they expect it, and so never build this index. */
  #objects(config: ProviderConfigRef): ObjectIndex {
    if (this.#index?.config === config) return this.#index;
    const objects = this.#ofKind(OBJECT.kind, ObjectView).flatMap((each) => {
      const { target } = each.resource;
      // An observer has the same target as the Object that it watches over, and must not be taken for it.
      const isObserver = each.component === undefined && each.resource.onlyObserves;
      return target && !isObserver && isReachedBy(each, config) ? { ...each, target } : [];
    });
    const nameOf = ({ target }: { target: Target }): string => withoutNamespace(target);
    return (this.#index = {
      config,
      byTarget: groupBy(objects, ({ target }) => describeTarget(target)),
      byName: groupBy(objects, nameOf),
      withNoNamespace: groupBy(
        objects.filter(({ resource }) => resource.hasNoNamespace),
        nameOf,
      ),
    });
  }

  #ofKind<V extends ResourceView>(kind: string, View: ViewClass<V>): InstalledResource<V>[] {
    return this.all
      .filter(({ resource }) => resource.kind === kind)
      .map((each) => ({ ...each, resource: each.resource.as(View) }))
      .sort((a, b) => Number(a.component === undefined) - Number(b.component === undefined));
  }
}

function isReachedBy(
  { component, resource }: InstalledResource<ManagedView>,
  config: ProviderConfigRef,
): boolean {
  return component !== undefined || sameJson(resource.providerConfigRef, config);
}
