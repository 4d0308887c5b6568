// An Object or a Release that the stack has dropped leaves the observed state at once, while its provider may still have to
// delete its target. If that target is asked for again meanwhile, the old resource would delete what a new one made. Or, under
// the same name, it would lose its Delete policy and leave the target behind. So the new one waits until the old one has gone.
import { answerTo } from '../../../function/lookup.ts';
import { healthOf } from '../../../resources/health.ts';
import { OBJECT } from '../../../resources/object.ts';
import { referenceId, referenceTo } from '../../../resources/reference.ts';
import { RELEASE } from '../../../resources/release.ts';
import { isSameTarget, type Target, withoutNamespace } from '../../../resources/target.ts';
import { USAGE, userLookup } from '../../../resources/usage.ts';
import { asManaged } from '../../../resources/views/as-managed.ts';
import type { ManagedView } from '../../../resources/views/managed.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { UsageView } from '../../../resources/views/usage.ts';
import { groupBy } from '../../../util/group.ts';
import type { JsonObject } from '../../../util/json.ts';
import { idOf } from '../installed.ts';
import type { Stack } from '../stack.ts';
import type { RenderedComponent } from './rendered.ts';

export interface Dropped {
  /** Names a dropped resource that has the name or the target of this desired one, if there is one. */
  whyWait(resource: JsonObject): string | undefined;
}

const NONE: Dropped = { whyWait: () => undefined };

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
  if (deleting.length === 0) return NONE;

  const byName = new Map(deleting.map((old) => [referenceId(referenceTo(old)), old]));
  const byTarget = groupBy(deleting, ({ target }) => (target ? withoutNamespace(target) : ''));
  function whyWait(resource: JsonObject): string | undefined {
    const wanted = asManaged(ResourceView.of(resource));
    const target = wanted?.target;
    if (!target) return undefined;
    const old =
      byName.get(referenceId(referenceTo(wanted))) ??
      byTarget.get(withoutNamespace(target))?.find((each) => manages(each, target));
    return old && describe(old);
  }
  return { whyWait };
}

function manages(old: ManagedView, target: Target): boolean {
  return old instanceof ObjectView ? old.manages(target) : isSameTarget(old.target, target);
}

/** It is no longer among the XR's resources, so nothing else would show its error. */
function describe(old: ManagedView): string {
  const { error } = healthOf(old);
  return `${old.kind ?? ''} ${old.name ?? ''} is still being deleted${error === undefined ? '' : `: "${error}"`}`;
}
