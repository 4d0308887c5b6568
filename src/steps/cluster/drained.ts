// The condition Drained, which an administrator waits for. The cluster finds its routes by a label on their Objects, and an
// Object exists until its HTTPRoute has been deleted.
import type { ClusterSpec } from '../../api/stack-spec.ts';
import type { Call } from '../../function/call.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { listSome } from '../../function/message.ts';
import { LABEL } from '../../function/names.ts';
import type { Verdict } from '../../function/reasons.ts';
import { labelValueOf } from '../../resources/naming.ts';
import { OBJECT } from '../../resources/object.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { serviceOfObject } from '../service/names.ts';

export function drainedVerdict(
  call: Call,
  { scheduling, forceDrain }: ClusterSpec,
): Verdict<'Drained'> | undefined {
  const xr = xrOf(call);
  if (scheduling !== 'Draining') {
    // Crossplane never removes a condition, so one from an earlier drain has to be turned False.
    return xr.condition('Drained') && { reason: 'NotDraining', message: 'scheduling is not Draining.' };
  }

  const labels = { [LABEL.cluster]: labelValueOf(xr.name ?? '') };
  const objects = answerTo(call, lookupOf('tenants', { ...OBJECT, match: { labels } }));
  if (!objects)
    return {
      reason: 'WaitingForLookup',
      message: "Crossplane has not answered the lookup of the cluster's routes yet.",
    };
  const owners = objects
    .map((document) => new ObjectView(document).manifest)
    .filter(({ kind }) => kind === 'HTTPRoute')
    .map(({ namespace = '', name = '' }) => ({ namespace, name, service: serviceOfObject(name) }));
  const routes = owners
    .flatMap(({ namespace, name, service }) => (service ? [] : `${namespace}/${name}`))
    .sort();
  const services = owners
    .flatMap(({ namespace, service }) => (service ? `${namespace}/${service}` : []))
    .sort();
  if (owners.length === 0) return { reason: 'Drained', message: 'No route is left on the cluster.' };
  if (routes.length === 0)
    return {
      reason: 'RoutesRemain',
      message: `No model is left, but it is still a front door of these ModelServices: ${listSome([...new Set(services)], 12, ', ')}. Once their clients use another, set gateway.frontDoor to false.`,
    };

  const advice = forceDrain
    ? 'forceDrain keeps a route that has no other endpoint that serves.'
    : 'Set forceDrain to give up those that have nowhere to go and also serve elsewhere.';
  return {
    reason: 'RoutesRemain',
    message: `These routes are left: ${listSome(routes, 12, ', ')}. The ReplicasScheduled condition of each says what it waits for. ${advice}`,
  };
}
