import { ANNOTATION } from '../../../function/names.ts';
import type { Call } from '../../../function/plan.ts';
import { manifestNameOf, SNAPSHOT } from '../../../resources/object.ts';
import { annotationOf, docHealth } from '../../../resources/observed.ts';
import { sameTarget, targetOf } from '../../../resources/old-target.ts';
import { type Document, documentOf } from '../../../util/document.ts';
import type { JsonObject } from '../../../util/json.ts';
import { failed, ok, type Result } from '../../../util/result.ts';
import { digest } from '../../../util/text.ts';
import type { Member } from '../components/component.ts';

/**
 * Gives each resource its key. A key that changes deletes what is behind it, so keys follow what a resource
 * manages: a manifest keeps its key when its list is reordered, or when it moves to another component.
 */
export class Keys {
  private readonly call: Call;
  private readonly reserved: ReadonlySet<string>;
  private readonly taken = new Set<string>();
  /** The component of each target so far. */
  private readonly claims = new Map<string, string>();
  private observedKeys: Map<string, string> | undefined;

  constructor(call: Call, reserved: Iterable<string>) {
    this.call = call;
    this.reserved = new Set(reserved);
  }

  /** `single` gives the one resource the component's own name as its key. A failure takes no key. */
  assign(component: string, resources: readonly JsonObject[], single: boolean): Result<Member[]> {
    const members: Member[] = [];
    for (const resource of resources) {
      const key = this.keyFor(component, documentOf(resource), single);
      if (!key.ok) {
        for (const member of members) this.taken.delete(member.key);
        return key;
      }
      this.taken.add(key.value);
      members.push({ key: key.value, resource });
    }
    return ok(members);
  }

  has(key: string): boolean {
    return this.taken.has(key);
  }

  private keyFor(component: string, resource: Document, single: boolean): Result<string> {
    const target = targetOf(resource) ?? component;
    const rival = this.claims.get(target);
    if (rival !== undefined) {
      return failed(`${target} is also in ${rival}, and each would delete the other's; keep one`);
    }
    this.claims.set(target, component);

    const key = this.choose(component, resource, target, single);
    return key.ok && this.has(key.value)
      ? failed(`the key ${key.value} is held by another resource; choose another name`)
      : key;
  }

  private choose(component: string, resource: Document, target: string, single: boolean): Result<string> {
    const natural = single ? component : `${component}-${manifestNameOf(resource).name ?? ''}`;
    const observed = this.call.observed.get(natural);
    const current = observed && targetOf(observed);
    if (current !== undefined && sameTarget(current, target)) return ok(natural);

    const holder = this.keyHolding(target);
    if (holder !== undefined) return ok(holder);
    if (!single) {
      const free = current === undefined && !this.reserved.has(natural) && !this.has(natural);
      return ok(free ? natural : `${natural}-${digest(8, target)}`);
    }
    if (!observed || current === undefined || canBecome(observed, resource)) return ok(natural);
    return failed(
      `${component} cannot change from ${current} to ${target}, as that would orphan the first; change it back, or give the component a new name`,
    );
  }

  /** Most calls find every key where they expect it, and never build this index. */
  private keyHolding(target: string): string | undefined {
    this.observedKeys ??= new Map(
      [...this.call.observed]
        .filter(
          ([key, observed]) =>
            !this.call.earlier.resources.has(key) && annotationOf(observed, ANNOTATION.component),
        )
        .map(([key, observed]) => [targetOf(observed) ?? '', key]),
    );
    return this.observedKeys.get(target);
  }
}

/** A manifest that the cluster has never taken can be put right in place. */
function canBecome(observed: Document, resource: Document): boolean {
  const installed = docHealth(observed).ready || observed.get(...SNAPSHOT, 'metadata') !== undefined;
  return !installed && observed.get('kind') === resource.get('kind');
}
