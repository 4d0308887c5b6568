// Compares the control plane at its end with the live resources, and says what that means on the workload clusters.
import { ANNOTATION, LABEL } from '../../function/names.ts';
import { isSameTarget, type Target } from '../../resources/target.ts';
import { USAGE } from '../../resources/usage.ts';
import { CompositeView } from '../../resources/views/composite.ts';
import type { ManagedView } from '../../resources/views/managed.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ReleaseView } from '../../resources/views/release.ts';
import { selects } from './control-plane.ts';
import type { Family } from './families.ts';
import { changedFields } from './fields.ts';
import { configOf, managedOf } from './managed.ts';
import type { Passes, Simulation } from './settle.ts';
import type { Stored } from './stored.ts';

export type Action = 'add' | 'change' | 'delete' | 'leave';

/** As `--output json` prints it. The target is what an Object or a Release manages, or else the resource itself. */
export interface Change extends Target {
  readonly action: Action;
  /** The workload cluster that the target is on. Undefined for a resource on the control plane. */
  readonly cluster?: string | undefined;
  /** The key of the composed resource. Undefined for an XR that the user applies. */
  readonly key?: string | undefined;
  readonly chart?: string | undefined;
  readonly version?: string | undefined;
  /** Set if the chart's version changes. */
  readonly previousVersion?: string | undefined;
  readonly fields?: readonly string[];
}

/** Additions and changes in order of install, then deletions in theirs. */
export function changesOf(simulation: Simulation, passes: Passes, { staying, deleted }: Family): Change[] {
  const { files, plane } = simulation;
  const changes: Change[] = [];
  const note = (action: Action, resource: Stored, details: Partial<Change> = {}): void => {
    changes.push({ action, ...describe(simulation, resource), ...details });
  };

  for (const after of staying.filter(isInCharge)) {
    const before = files.live.get(after.id)?.resource;
    if (!before || !isInCharge(before) || plane.deleted.has(after.id)) note('add', after);
    else if (!hasSameTarget(before, after)) {
      note('add', after);
      note('leave', before);
    } else {
      const fields = [...changedComposition(before, passes), ...changedFields(before, after)];
      const previousVersion = fields.includes('chart.version')
        ? before.as(ReleaseView).chartVersion
        : undefined;
      if (fields.length > 0) note('change', after, { previousVersion, fields });
    }
  }

  // A provider deletes a target only if its resource has the Delete policy at the moment that it goes.
  for (const gone of deleted) {
    const before = files.live.get(gone.id)?.resource;
    if (!before || gone.kind === USAGE.kind) continue;
    const managed = managedOf(gone);
    if (!managed || managed.may('Delete')) note('delete', gone);
    else if (isInCharge(before)) note('leave', gone);
  }
  return changes;
}

/**
 * False for what has nothing of its own to show: a Usage, an observer, and an Object whose target is someone else's.
 * That one may create and not update, with its other policies withheld.
 */
function isInCharge(resource: Stored): boolean {
  const managed = managedOf(resource);
  if (!managed) return resource.kind !== USAGE.kind;
  const isWithheld = resource.annotation(ANNOTATION.intendedPolicies) !== undefined;
  return managed.may('Update') || managed.may('Delete') || (managed.may('Create') && !isWithheld);
}

function hasSameTarget(before: Stored, after: Stored): boolean {
  const [old, target] = [managedOf(before), managedOf(after)?.target];
  if (!old?.target || !target) return true;
  return old instanceof ObjectView ? old.manages(target) : isSameTarget(old.target, target);
}

function changedComposition(before: Stored, passes: Passes): string[] {
  const [old, pass] = [before.as(CompositeView).compositionName, passes.get(before.id)];
  const changes = old !== undefined && pass?.ok && pass.value.composition.name !== old;
  return changes ? ['spec.crossplane.compositionRef'] : [];
}

function describe(simulation: Simulation, resource: Stored): Omit<Change, 'action'> {
  const { group, kind = '', namespace, name = '', key } = resource;
  const managed = managedOf(resource);
  if (!managed?.target) return { group, kind, namespace, name, key };
  const release = managed instanceof ReleaseView ? managed : undefined;
  return {
    ...managed.target,
    cluster: clusterOf(simulation, managed),
    key,
    chart: release?.chartName,
    version: release?.chartVersion,
  };
}

/** The name of the XR that a resource's provider config belongs to, or else that of the config. */
function clusterOf({ plane }: Simulation, managed: ManagedView): string {
  const lookup = configOf(managed);
  const config = plane.find(lookup)[0] ?? [...plane.deleted.values()].find((each) => selects(lookup, each));
  return managed.label(LABEL.cluster) ?? config?.label(LABEL.composite) ?? lookup.match.name;
}
