// How far each component has come, and so which of its resources are composed in this pass. A new resource is withheld
// until all that its component depends on is ready. One that is observed always stays, however its dependencies fare.
import type { Call } from '../../../function/call.ts';
import { KEY, observerKey } from '../../../function/names.ts';
import { earlierHealth, type Health } from '../../../resources/health.ts';
import { topologicalOrder } from '../../../util/graph.ts';
import type { Stack } from '../stack.ts';
import type { Dropped } from './dropped.ts';
import type { Predecessor } from './predecessor.ts';
import type { RenderedComponent } from './rendered.ts';
import { type ResourceStatus, resourceStatuses } from './resource-status.ts';

export interface ComponentStatus {
  readonly name: string;
  readonly required: boolean;
  readonly dependsOn: readonly string[];
  /** The resources that are composed. The others are withheld. */
  readonly resources: readonly ResourceStatus[];
  readonly ready: boolean;
  /** Names an object of it that is someone else's. */
  readonly conflict?: string | undefined;
  readonly error?: string | undefined;
  /** Why it is not ready, if it has no conflict and no error. */
  readonly delay: string;
  /** The root causes of its being withheld: the components at the far end of what it waits for. */
  readonly blockedBy: readonly ComponentStatus[];
}

const NOT_READY = 'not Ready yet';

/** In dependency order. What the whole stack waits for comes first, as components: a predecessor, and earlier steps' resources. */
export function componentStatuses(
  stack: Stack,
  components: readonly RenderedComponent[],
  predecessor: Predecessor,
  dropped: Dropped,
): ComponentStatus[] {
  const previous = predecessor.objects > 0 ? [predecessorStatus(predecessor)] : [];
  const earlier = [...new Set(stack.input.dependsOn)];
  const statuses = new Map(earlier.map((key) => [key, earlierStatus(stack.call, key)]));
  const byName = new Map(components.map((component) => [component.name, component]));
  const order = topologicalOrder(new Map(components.map(({ name, dependsOn }) => [name, dependsOn])));
  for (const name of order.ok ? order.value : []) {
    const component = byName.get(name);
    if (!component) continue;
    const dependsOn = [...component.dependsOn, ...earlier];
    // A dependency that is switched off has no status, and so counts as met.
    const unmet = dependsOn.flatMap((other) => statuses.get(other) ?? []).filter(({ ready }) => !ready);
    statuses.set(name, statusOf(stack, { ...component, dependsOn }, [...previous, ...unmet], dropped));
  }
  return [...previous, ...statuses.values()];
}

function predecessorStatus({ objects }: Predecessor): ComponentStatus {
  return {
    name: 'the previous XR of this name',
    required: true,
    dependsOn: [],
    resources: [],
    ready: false,
    delay: `Objects of it that are still being deleted: ${objects}`,
    blockedBy: [],
  };
}

function earlierStatus(call: Call, key: string): ComponentStatus {
  const desired = call.desired.resources.has(key);
  const { ready, error }: Health = desired ? earlierHealth(call, key) : { ready: false };
  return {
    name: key,
    required: true,
    dependsOn: [],
    resources: [],
    ready,
    error: error && `"${error}"`,
    delay: desired ? NOT_READY : 'no earlier step has composed it yet',
    blockedBy: [],
  };
}

function statusOf(
  stack: Stack,
  component: RenderedComponent,
  unmet: readonly ComponentStatus[],
  dropped: Dropped,
): ComponentStatus {
  const { name, required, dependsOn, unavailable } = component;
  const all = resourceStatuses(stack, component);

  // An Object whose CRD or namespace is missing backs off for up to a minute, so it is better to let it wait.
  const firstAreReady = all.every(({ comesFirst, ready }) => ready || !comesFirst);
  const mayStart = ({ comesFirst, isLate = false }: ResourceStatus): boolean =>
    isLate || (unmet.length === 0 && (firstAreReady || comesFirst));
  const whyEarly = ({ key, resource }: ResourceStatus): string | undefined =>
    exists(stack.call, key) ? undefined : dropped.whyWait(resource);
  const composed = all.filter(
    (each) => exists(stack.call, each.key) || (mayStart(each) && whyEarly(each) === undefined),
  );
  const rootCauses = unmet.flatMap((other) => (other.blockedBy.length > 0 ? other.blockedBy : [other]));
  return {
    name,
    required,
    dependsOn,
    resources: composed,
    ready: !unavailable && all.every(({ ready }) => ready),
    conflict: all.find(({ conflict }) => conflict !== undefined)?.conflict,
    error: unavailable?.isError ? unavailable.message : firstError(name, all),
    delay:
      unavailable?.message ??
      all.map((each) => whyEarly(each) ?? each.delay).find((why) => why !== undefined) ??
      NOT_READY,
    blockedBy: composed.length < all.length || unavailable?.isError === false ? [...new Set(rootCauses)] : [],
  };
}

/** An observer shows that its Gateway was composed before, even if someone has since deleted the Gateway's Object. */
function exists(call: Call, key: string): boolean {
  return call.observed.has(key) || (key === KEY.gateway && call.observed.has(observerKey(key)));
}

function firstError(component: string, resources: readonly ResourceStatus[]): string | undefined {
  const failing = resources.find(({ error, advice }) => (error ?? advice) !== undefined);
  if (!failing) return undefined;
  const words = [failing.error && `"${failing.error}"`, failing.advice].filter(Boolean).join('; ');
  return failing.key === component ? words : `${failing.key}: ${words}`;
}
