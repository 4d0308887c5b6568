// How a stack's resources are taken down. There are two cases, and they work differently.
//
// The whole XR is deleted. No function runs then, and Kubernetes tries to delete every composed resource at once. The
// order comes from Usages that were composed beforehand: each one refuses the deletion of a resource until the
// resource that uses it has gone.
//   - stages.ts says which of a component's resources must go before the others.
//   - usages.ts makes the Usages from those stages, and from the components' dependencies.
//
// Something is removed from a live XR, as when a component is switched off. The function does run then, and Crossplane
// deletes whatever it omits. But if a Usage refuses that, the pass fails and the XR's status freezes. So the function
// drops the users first, in a later pass their Usages, and then what they used.
//   - undesired.ts sorts the observed resources that the stack no longer asks for.
//   - retire-usages.ts decides when a Usage can go.
//   - removal.ts decides when a component's resource can go, and whether it takes its target with it.
//   - foreign.ts decides which of another function's resources stay.
//
// In both cases a provider deletes a target only if its resource has the Delete policy at that moment. A namespace or a
// CRD never has that policy. Nor does an object that is someone else's (see src/ownership), or anything under
// `deletionPolicy: Orphan` (see deletion-policy.ts). If the function cannot tell whether something should go, it stays.
import type { ComposedResource } from '../install/rendered.ts';
import type { Stack } from '../stack.ts';
import { keepForeign } from './foreign.ts';
import { retireUsages } from './retire-usages.ts';
import { stageRemoval } from './removal.ts';
import { sortUndesired, type Wanted } from './undesired.ts';
import { deletionOrder } from './usages.ts';

export interface Teardown {
  /** The Usages, and the observed resources that are not asked for but stay for now. */
  readonly resources: readonly ComposedResource[];
  /** The components that are being removed, or from which a manifest is. */
  readonly leavingComponents: readonly string[];
  /** For each of those whose removal cannot go on until someone acts, what it waits for. */
  readonly holds: ReadonlyMap<string, string>;
  /** The keys of another function's resources that `keepUnclaimed` keeps. */
  readonly unclaimed: readonly string[];
}

export function planTeardown(stack: Stack, wanted: Wanted): Teardown {
  const order = deletionOrder(stack, wanted.statuses);
  const keys = new Set([...wanted.keys, ...order.usages.map(({ key }) => key)]);
  const undesired = sortUndesired(stack, wanted.components, keys);
  const retiring = retireUsages(stack, undesired, order);

  // A removal lasts until the provider has deleted the last resource, which is some time after the stack has dropped it.
  const names = [...undesired.leaving.map(({ component }) => component), ...retiring.waitingFor];
  const leavingComponents = [...new Set(names)].sort();
  const removal = stageRemoval(stack, wanted, undesired, leavingComponents);
  const foreign = keepForeign(stack, wanted.components, undesired);
  return {
    resources: [...order.usages, ...retiring.carried, ...foreign.carried, ...removal.carried],
    leavingComponents,
    holds: removal.holds,
    unclaimed: foreign.unclaimed,
  };
}
