// An Object that the stack has dropped leaves the observed state at once, while its provider may still have to delete its
// target. If that manifest is asked for again meanwhile, the old Object would delete what a new one made. Or, under the same
// name, it would lose its Delete policy and leave the target behind. So the new Object waits until the old one has gone.
import { answerTo, type Lookup } from '../../../function/lookup.ts';
import { OBJECT } from '../../../resources/object.ts';
import { referenceId } from '../../../resources/reference.ts';
import { withoutNamespace } from '../../../resources/target.ts';
import { USAGE, userLookup } from '../../../resources/usage.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { UsageView } from '../../../resources/views/usage.ts';
import { groupBy } from '../../../util/group.ts';
import type { JsonObject } from '../../../util/json.ts';
import { idOf } from '../installed.ts';
import type { Stack } from '../stack.ts';
import type { RenderedComponent } from './rendered.ts';

export interface Dropped {
  /** Whether a dropped Object may still delete the target of this desired resource. */
  willDelete(resource: JsonObject): boolean;
  readonly lookups: readonly Lookup[];
}

const NONE: Dropped = { willDelete: () => false, lookups: [] };

/** A dropped Object is known by its Usage, which outlasts it. */
export function findDropped({ call, installed }: Stack, rendered: readonly RenderedComponent[]): Dropped {
  if (rendered.every(({ resources }) => resources.every(({ key }) => call.observed.has(key)))) return NONE;

  const observed = new Set(installed.all.map(idOf));
  const lookups = installed.all
    .filter(({ component, resource }) => component !== undefined && resource.kind === USAGE.kind)
    .map(({ resource }) => resource.as(UsageView))
    .filter(({ by }) => by?.kind === OBJECT.kind && !observed.has(referenceId(by)))
    .flatMap((usage) => userLookup(call, usage) ?? []);
  const objects = lookups
    .flatMap((lookup) => answerTo(call, lookup) ?? [])
    .map((document) => new ObjectView(document))
    .filter((object) => object.isBeingDeleted && object.may('Delete'));
  const byName = groupBy(objects, ({ target }) => (target ? withoutNamespace(target) : ''));

  function willDelete(resource: JsonObject): boolean {
    const { target } = ObjectView.of(resource);
    return (
      target !== undefined && (byName.get(withoutNamespace(target)) ?? []).some((old) => old.manages(target))
    );
  }
  return { willDelete: objects.length > 0 ? willDelete : NONE.willDelete, lookups };
}
