// An Object that is deleted between creating its target and passing the ownership check leaves that target behind. A Gateway
// would keep its load balancer, and hold up the deletion of its class. So a Gateway's Object looks first. If it finds
// nothing, it gets Delete together with Create, and it loses Delete again should another's Gateway turn up.
import type { Policies } from '../resources/policies.ts';
import { GATEWAY_GROUP } from '../resources/views/gateway.ts';
import type { ObjectView } from '../resources/views/object.ts';
import { leadsElsewhere } from './check.ts';

/** Whether a desired Object is to make a Gateway, and to delete it in the end. */
export function looksFirst(desired: ObjectView): boolean {
  const { group, kind } = desired.manifest;
  return kind === 'Gateway' && group === GATEWAY_GROUP && desired.may('Update') && desired.may('Delete');
}

/** For an Object that has not passed the check, and has not seen a Gateway of anyone else's. */
export function policiesOfNewGateway(desired: ObjectView, observed: ObjectView | undefined): Policies {
  const isFree = observed !== undefined && !leadsElsewhere(desired, observed) && hasFoundNothing(observed);
  return isFree ? ['Observe', 'Create', 'Delete'] : ['Observe'];
}

function hasFoundNothing(observed: ObjectView): boolean {
  // While the cluster is out of reach, someone else may make the Gateway unseen. The Object must then look again.
  if (observed.may('Delete')) return observed.hasCreated || !observed.cannotObserve;
  const synced = observed.condition('Synced');
  return observed.missesTarget && synced !== undefined && observed.isCurrent(synced);
}
