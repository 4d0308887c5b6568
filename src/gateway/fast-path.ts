// provider-kubernetes watches the gated Object's resource, and so reports a change at once. But it does not notice a lost
// cluster or a dead watch before its next poll, which is ten minutes away once the Object is Ready. So a second Object, the
// observer, polls the same resource. When it sees something that the gated Object has missed, the function changes an
// annotation on the gated Object, which makes the provider reconcile that one too.
//
// The observer has no watch, and the gated Object no short poll. A second watch would store every change twice, and each of
// those writes uses up the XR's circuit breaker.
import { type GateOptions, GATEWAY_DEFAULTS } from '../api/gateway-spec.ts';
import { hasLostSnapshot, observerOf } from '../resources/observer.ts';
import type { ObjectView } from '../resources/views/object.ts';
import { wakeOf } from '../resources/wake.ts';
import type { JsonObject } from '../util/json.ts';
import { chooseAddress } from './address/choose.ts';
import type { History } from './address/history.ts';
import type { Kind } from './kinds/kind.ts';
import type { Criteria } from './readiness/criteria.ts';
import { diagnose } from './readiness/diagnose.ts';
import { newerSnapshot, type Report } from './readiness/reports.ts';
import type { GatewayVerdict } from './readiness/rules.ts';

/** After this long with no progress, a source that is not ready is polled no faster than one at rest. */
const PATIENCE_SECONDS = 300;

/** Whether a change is expected soon. */
export function isWaiting({ reason }: GatewayVerdict, history: History): boolean {
  return reason !== 'Available' && history.secondsUnder(reason) < PATIENCE_SECONDS;
}

/** The observer's poll, 0 to leave it to the provider, or undefined if there is to be no observer. */
export function pollSeconds(options: GateOptions['propagation'], waiting: boolean): number | undefined {
  const whileWaiting = options?.waitingPollSeconds ?? GATEWAY_DEFAULTS.waitingPollSeconds;
  const atRest = options?.steadyPollSeconds ?? GATEWAY_DEFAULTS.steadyPollSeconds;
  if (whileWaiting === 0 && atRest === 0) return undefined;
  return waiting ? whileWaiting : atRest;
}

/** The observer of what the gated Object holds. */
export function observerFor(desired: ObjectView, gated: Report | undefined, seconds: number): JsonObject {
  const { apiVersion, kind, name = gated?.snapshot?.name, namespace } = desired.manifest;
  return observerOf({
    of: { apiVersion, kind, name, namespace },
    providerConfigRef: desired.rawProviderConfigRef,
    pollSeconds: seconds,
    // After an error the observer backs off for up to a minute. This wakes it as soon as the gated Object has recovered.
    wake: { synced: gated?.error === undefined, uid: gated?.snapshot?.uid },
    apiVersion: desired.apiVersion,
    namespace: desired.namespace,
  });
}

/** All that the gate depends on and nothing else, so that routes can come and go without a write. */
export function gateFacts(
  kind: Kind,
  { snapshot, error }: Report,
  criteria: Criteria,
  options: GateOptions['address'],
  published: string | undefined,
): string {
  const address = snapshot && chooseAddress(kind.addresses(snapshot), options, published);
  const passes = snapshot !== undefined && diagnose(kind, snapshot, criteria) === undefined;
  return wakeOf({ address, passes, synced: error === undefined });
}

/** The value of the gated Object's wake annotation. It has one only while it is behind, which a live watch prevents. */
export function wakeValue(
  gated: Report | undefined,
  observer: Report | undefined,
  factsOf: (report: Report) => string,
): string | undefined {
  if (hasLostSnapshot(gated?.object)) return wakeOf({ snapshot: undefined });
  if (!gated || !observer || (!observer.snapshot && observer.error === undefined)) return undefined;
  const knowsMore =
    (gated.error === undefined) !== (observer.error === undefined) ||
    newerSnapshot(gated.snapshot, observer.snapshot) !== gated.snapshot;
  return knowsMore && factsOf(observer) !== factsOf(gated) ? factsOf(observer) : undefined;
}
