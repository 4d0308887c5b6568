// How far each component has come, and so which of its resources are composed in this pass. A new resource is withheld
// until all that its component depends on is ready. One that is observed always stays, however its dependencies fare.
import type { Call } from '../../../function/call.ts';
import { earlierHealth, type Health } from '../../../resources/health.ts';
import { topologicalOrder } from '../../../util/graph.ts';
import type { Stack } from '../stack.ts';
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

/** In dependency order. The earlier steps' resources that the whole stack waits for come first, as components. */
export function componentStatuses(stack: Stack, components: readonly RenderedComponent[]): ComponentStatus[] {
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
    statuses.set(name, statusOf(stack, { ...component, dependsOn }, unmet));
  }
  return [...statuses.values()];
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
): ComponentStatus {
  const { name, required, dependsOn, unavailable } = component;
  const all = resourceStatuses(stack, component, unmet.length === 0);
  const isWhole = all.length === component.resources.length;
  const rootCauses = unmet.flatMap((other) => (other.blockedBy.length > 0 ? other.blockedBy : [other]));
  return {
    name,
    required,
    dependsOn,
    resources: all.filter(({ phase }) => phase !== 'Withheld'),
    ready: !unavailable && isWhole && all.every(({ ready }) => ready),
    conflict: all.find(({ conflict }) => conflict !== undefined)?.conflict,
    error: unavailable?.isError ? unavailable.message : firstError(name, all),
    delay: unavailable?.message ?? all.find(({ delay }) => delay !== undefined)?.delay ?? NOT_READY,
    blockedBy: !isWhole || unavailable?.isError === false ? [...new Set(rootCauses)] : [],
  };
}

function firstError(component: string, resources: readonly ResourceStatus[]): string | undefined {
  const failing = resources.find(({ error, advice }) => (error ?? advice) !== undefined);
  if (!failing) return undefined;
  const words = [failing.error && `"${failing.error}"`, failing.advice].filter(Boolean).join('; ');
  return failing.key === component ? words : `${failing.key}: ${words}`;
}
