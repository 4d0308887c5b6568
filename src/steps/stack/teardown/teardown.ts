// How a stack's resources are taken down. There are two cases, and they work differently.
//
// The whole XR is deleted. No function runs then, and Kubernetes tries to delete every composed resource at once. The
// order comes from Usages that were composed beforehand: each one refuses the deletion of a resource until the
// resource that uses it has gone. usages.ts makes them from the same graph that orders the install.
//
// Something is removed from a live XR, as when a component is switched off. The function does run then, and Crossplane
// deletes whatever it omits. But if a Usage refuses that, the pass fails and the XR's status freezes. So removal goes
// in stages, one a pass: first the user, then its Usage, then what it used.
//   - undesired.ts sorts the observed resources that the stack no longer asks for.
//   - old-usages.ts decides when a Usage can go.
//   - removal.ts decides when a component's resource can go, and whether it takes its target with it.
//   - foreign.ts decides which of another function's resources stay.
//
// In both cases a provider deletes a target only if its resource has the Delete policy at that moment. A namespace or a
// CRD never has it, nor does an object that is someone else's (see src/ownership), nor does anything under
// `deletionPolicy: Orphan`, which deletion-policy.ts reports on. Whenever it is not known that something should go, it stays.
import type { ComposedResource } from '../install/rendered.ts';
import type { Stack } from '../stack.ts';
import { keepForeign } from './foreign.ts';
import { retireUsages } from './old-usages.ts';
import { stageRemoval } from './removal.ts';
import { sortUndesired, type Wanted } from './undesired.ts';
import { deletionOrder } from './usages.ts';

export interface Teardown {
  /** The Usages, and the observed resources that are not asked for but stay for now. */
  readonly resources: readonly ComposedResource[];
  /** The components that are on their way out. */
  readonly leavingComponents: readonly string[];
  /** The keys of another function's resources that `keepUnclaimed` keeps. */
  readonly unclaimed: readonly string[];
}

export function planTeardown(stack: Stack, wanted: Wanted): Teardown {
  const order = deletionOrder(stack, wanted.statuses);
  const keys = new Set([...wanted.keys, ...order.usages.map(({ key }) => key)]);
  const undesired = sortUndesired(stack, wanted.components, keys);
  const oldUsages = retireUsages(stack, undesired, order);

  // A component is on its way out until the last of its resources has really gone.
  const names = [...undesired.leaving.map(({ component }) => component), ...oldUsages.waitingFor];
  const leavingComponents = [...new Set(names)].sort();
  const removal = stageRemoval(stack, wanted, undesired, leavingComponents);
  const foreign = keepForeign(stack, wanted.components, undesired);
  return {
    resources: [...order.usages, ...oldUsages.carried, ...foreign.carried, ...removal.carried],
    leavingComponents,
    unclaimed: foreign.unclaimed,
  };
}
