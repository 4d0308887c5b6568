// An Object or a Release that the stack has dropped leaves the observed state at once, while its provider may still have to
// delete its target. If that target is asked for again meanwhile, the old resource would delete what a new one made. Or, under
// the same name, it would lose its Delete policy and leave the target behind. So the new one waits until the old one has gone.
import { answerTo, type Lookup } from '../../../function/lookup.ts';
import { OBJECT } from '../../../resources/object.ts';
import { referenceId } from '../../../resources/reference.ts';
import { RELEASE } from '../../../resources/release.ts';
import { isSameTarget, withoutNamespace } from '../../../resources/target.ts';
import { USAGE, userLookup } from '../../../resources/usage.ts';
import { asManaged } from '../../../resources/views/as-managed.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { UsageView } from '../../../resources/views/usage.ts';
import { groupBy } from '../../../util/group.ts';
import type { JsonObject } from '../../../util/json.ts';
import { idOf } from '../installed.ts';
import type { Stack } from '../stack.ts';
import type { RenderedComponent } from './rendered.ts';

export interface Dropped {
  /** Whether a dropped resource may still delete the target of this desired one. */
  willDelete(resource: JsonObject): boolean;
  readonly lookups: readonly Lookup[];
}

const NONE: Dropped = { willDelete: () => false, lookups: [] };

/** A dropped resource is known by its Usage, which outlasts it. */
export function findDropped({ call, installed }: Stack, rendered: readonly RenderedComponent[]): Dropped {
  if (rendered.every(({ resources }) => resources.every(({ key }) => call.observed.has(key)))) return NONE;

  const observed = new Set(installed.all.map(idOf));
  const lookups = installed.all
    .filter(({ component, resource }) => component !== undefined && resource.kind === USAGE.kind)
    .map(({ resource }) => resource.as(UsageView))
    .filter(
      ({ by }) => (by?.kind === OBJECT.kind || by?.kind === RELEASE.kind) && !observed.has(referenceId(by)),
    )
    .flatMap((usage) => userLookup(call, usage) ?? []);
  const deleting = lookups
    .flatMap((lookup) => answerTo(call, lookup) ?? [])
    .flatMap((document) => asManaged(new ResourceView(document)) ?? [])
    .filter((old) => old.isBeingDeleted && old.may('Delete'));
  if (deleting.length === 0) return { ...NONE, lookups };

  const byName = groupBy(deleting, ({ target }) => (target ? withoutNamespace(target) : ''));
  function willDelete(resource: JsonObject): boolean {
    const target = asManaged(ResourceView.of(resource))?.target;
    if (!target) return false;
    const candidates = byName.get(withoutNamespace(target)) ?? [];
    return candidates.some((old) =>
      old instanceof ObjectView ? old.manages(target) : isSameTarget(old.target, target),
    );
  }
  return { willDelete, lookups };
}
