// Usages order the deletion of a whole XR, but not removals from a live one: Crossplane would try to delete
// a protected resource, fail, and stop updating the XR. So removal goes in stages: the user, then its Usage,
// then what it used.
import { KEY, observerKey } from '../../../function/names.ts';
import type { Requirement } from '../../../function/plan.ts';
import { carryForward, wouldDeleteContainer } from '../../../resources/carry.ts';
import { deletesRemote, OBJECT, WITHOUT_DELETE } from '../../../resources/object.ts';
import { referenceId } from '../../../resources/usage.ts';
import { reachable } from '../../../util/graph.ts';
import { withField } from '../../../util/json-edit.ts';
import type { Component, Member, Stack, Unit } from '../components/component.ts';
import { endOf, idOf, stillNeeded } from './old-usages.ts';
import { isKept, isNamedAfter, type Spare, spareResources } from './undesired.ts';
import type { Teardown } from './usages.ts';

/** What the stack asks for in this pass. */
export interface Wanted {
  readonly components: readonly Component[];
  readonly units: readonly Unit[];
  readonly keys: { has(key: string): boolean };
  readonly teardown: Teardown;
}

export interface Removal {
  /** Observed resources that are not asked for, and stay for now. */
  readonly carried: readonly Member[];
  /** The components that are on their way out. */
  readonly leaving: readonly string[];
}

const POLICIES = ['spec', 'managementPolicies'] as const;

export function stageRemoval(stack: Stack, wanted: Wanted, requirements: Map<string, Requirement>): Removal {
  const { call, input } = stack;
  const { components, units, teardown } = wanted;
  const byName = new Map(components.map((component) => [component.name, component]));
  const spare = spareResources(call, wanted.keys)
    .filter(({ key }) => key !== observerKey(KEY.gateway))
    .map((each) => ({ ...each, owner: each.owner ?? heir(stack, components, each.key) }));
  const leaving = spare.filter(({ owner, isUsage }) => owner !== undefined && !isUsage);
  const foreign = spare.filter(({ owner, isUsage }) => owner === undefined && !isUsage);
  const oldUsages = spare.filter(
    ({ key, owner, isUsage }) => isUsage && (owner !== undefined || isKept(stack, key)),
  );
  const usages = stillNeeded(call, oldUsages, teardown, leaving, requirements);

  // A component is on its way out until the last of its resources has really gone.
  const staying = new Set(teardown.links.map(({ ref }) => referenceId(ref)));
  const lingering = usages.filter((usage) => !staying.has(endOf(usage, 'by')));
  const names = [...new Set([...leaving, ...lingering].flatMap(({ owner }) => owner ?? []))].sort();
  const stillUsed = reachable(new Map(components.map(({ name, dependsOn }) => [name, dependsOn])), names);

  // A Usage that is dropped in this pass still protects until the next.
  const protectedIds = new Set(oldUsages.flatMap((usage) => endOf(usage, 'of') ?? []));
  const isProtected = ({ observed }: Spare): boolean => protectedIds.has(idOf(observed) ?? '');
  const mustLoseDelete = ({ observed, owner = '' }: Spare): boolean =>
    wouldDeleteContainer(observed) ||
    (byName.get(owner)?.orphan === true && deletesRemote(observed.get(...POLICIES)));
  // A manifest may have moved into the ConfigMap that cannot be read.
  const unsure = units.some(({ trouble }) => trouble !== undefined);
  const mayHaveMoved = ({ observed, owner = '' }: Spare): boolean =>
    unsure && observed.get('kind') === OBJECT.kind && byName.get(owner)?.enabled !== false;

  const held = leaving.filter(
    (each) =>
      isProtected(each) || stillUsed.has(each.owner ?? '') || mustLoseDelete(each) || mayHaveMoved(each),
  );
  const kept = foreign.filter(
    (each) =>
      isKept(stack, each.key) ||
      isProtected(each) ||
      // An earlier step has dropped what the stack still runs on.
      input.dependsOn?.includes(each.key) === true ||
      // Another function's namespace or CRD, which a component took over and does not list.
      (components.some(({ name }) => isNamedAfter(each.key, name)) && mustLoseDelete(each)),
  );

  const carry = (each: Spare): Member => {
    const resource = carryForward(each.observed);
    return {
      key: each.key,
      resource:
        !each.isUsage && mustLoseDelete(each) ? withField(resource, POLICIES, WITHOUT_DELETE) : resource,
    };
  };
  return { carried: [...kept, ...usages, ...held].map(carry), leaving: names };
}

/** Another function's resource counts as that of a component that is off, if its key says so and `keep` does not. */
function heir(stack: Stack, components: readonly Component[], key: string): string | undefined {
  const claims = ({ name, enabled, content }: Component): boolean =>
    !enabled && (key === name || (content.type !== 'chart' && isNamedAfter(key, name)));
  return isKept(stack, key) ? undefined : components.find(claims)?.name;
}
