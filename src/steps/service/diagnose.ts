// The state of a service's endpoint on one front door, and why.
import type { State } from '../../api/statuses.ts';
import { type Cluster, whyNoWayIn } from '../../fleet/cluster.ts';
import type { Namespace } from '../../fleet/namespace.ts';
import type { Placed } from '../../fleet/place.ts';
import type { Diagnosis } from '../../fleet/states.ts';
import { CANNOT_SYNC } from '../../fleet/tenant-errors.ts';
import type { DoorRoutes } from './keys-in-force.ts';
import { failureOf } from './place-route.ts';

interface Evidence {
  readonly cluster: Cluster | undefined;
  readonly namespace: Namespace;
  /** All of the service's Objects there. */
  readonly placed: readonly Placed[];
  /** Undefined if they are only carried forward. */
  readonly routes: DoorRoutes | undefined;
  /** Whether the lookups of routes and keys are answered. */
  readonly isAnswered: boolean;
  readonly hasUrl: boolean;
  readonly isDraining: boolean;
  readonly wasReady: boolean;
}

export interface DoorDiagnosis extends Diagnosis<State> {
  /** Whether clients should use it. */
  readonly ready: boolean;
  /** Why its URL does not work, or not yet for every model. */
  readonly whyNotReady: string | undefined;
  /** What someone must act on. */
  readonly fault: 'Conflict' | 'NamespaceNotAllowed' | 'PolicyRefused' | undefined;
}

const NO_LISTENER =
  "no listener both admits this namespace and has a URL; the cluster's administrator should check allowedRoutes";

export function diagnose(evidence: Evidence): DoorDiagnosis {
  const { routes, isDraining, wasReady } = evidence;
  const { fault, why: whyFaulty } = faultOf(evidence);
  const unknown = whyUnknown(evidence);
  if (unknown !== undefined)
    return { state: 'Unknown', why: unknown, ready: wasReady, whyNotReady: unknown, fault };

  const notRouted = whyNotRouted(evidence);
  const incomplete = whyFaulty ?? (routes && whyIncomplete(routes));
  const common = { whyNotReady: notRouted ?? incomplete, fault };
  if (isDraining) {
    const why = 'it still answers, but its healthz sends clients to another';
    return { ...common, state: 'Draining', why, ready: false };
  }
  if (notRouted !== undefined || !routes)
    return { ...common, state: 'NotRouted', why: notRouted, ready: false };

  const { state, why = incomplete } = stateOfModels(routes);
  // A model that is added later, or that has a fault of its own, does not take the whole front door out of use.
  return { ...common, state, why, ready: wasReady || incomplete === undefined || state === 'Serving' };
}

function faultOf({ namespace, placed, routes }: Evidence): Pick<DoorDiagnosis, 'fault' | 'why'> {
  const conflict = placed.find((each) => each.conflict !== undefined)?.conflict;
  if (conflict !== undefined) return { fault: 'Conflict', why: conflict };
  if (namespace.refusal !== undefined) return { fault: 'NamespaceNotAllowed', why: namespace.refusal };
  for (const { model, policyFault } of routes?.models ?? [])
    if (policyFault !== undefined)
      return { fault: 'PolicyRefused', why: `route ${model.route}: ${policyFault}` };
  return { fault: undefined };
}

function whyUnknown({ cluster, placed, isAnswered }: Evidence): string | undefined {
  if (placed.some(({ outOfSight }) => outOfSight)) return CANNOT_SYNC;
  return (
    cluster?.whyOutOfSight ?? (cluster && isAnswered ? undefined : 'Crossplane has not answered a lookup yet')
  );
}

function whyNotRouted({ cluster, namespace, placed, routes, hasUrl }: Evidence): string | undefined {
  const closed = namespace.refusal ?? cluster?.whyNoFrontDoor ?? (cluster && whyNoWayIn(cluster));
  if (closed !== undefined) return closed;
  if (!hasUrl) return NO_LISTENER;
  if (!routes || !(namespace.ready || routes.door.live)) return namespace.whyWaiting;
  // Until the door's HTTPRoute is composed, the cause is with one of the filters that it waits for.
  const failure = routes.door.placed ? undefined : placed.map(failureOf).find((each) => each !== undefined);
  return failure ?? routes.door.whyNotRouted;
}

function whyIncomplete({ models, lists }: DoorRoutes): string | undefined {
  return [
    ...models.flatMap(({ model, faults }) => faults.map((fault) => `route ${model.route}: ${fault}`)),
    ...models.flatMap(({ model, whyNotRouted: why }) => (why ? `route ${model.route}: ${why}` : [])),
    ...lists.flatMap(({ whyNotRouted: why }) => (why ? `/v1/models: ${why}` : [])),
  ][0];
}

function stateOfModels({ models }: DoorRoutes): Diagnosis {
  if (models.some(({ serves }) => serves)) return { state: 'Serving' };
  if (models.length === 0) return { state: 'NoServers', why: 'the service selects no ModelRoute' };
  return models.some(({ model }) => model.isListed)
    ? { state: 'NotRouted' }
    : { state: 'NoServers', why: 'none of its routes serves; read their Serving conditions' };
}
