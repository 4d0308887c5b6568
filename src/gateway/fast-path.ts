// provider-kubernetes looks at a gated Object every 30 s until it is Ready, and every ten minutes after that. So a second
// Object, the observer, polls the same resource every few seconds. When it sees something that matters to the gate, the
// function changes an annotation on the gated Object, which makes the provider look at that one too.
import { type GateOptions, GATEWAY_DEFAULTS } from '../api/gateway-spec.ts';
import { observerOf } from '../resources/observer.ts';
import type { ObjectView } from '../resources/views/object.ts';
import { wakeOf } from '../resources/wake.ts';
import type { JsonObject } from '../util/json.ts';
import { chooseAddress } from './address/choose.ts';
import type { History } from './address/history.ts';
import type { Kind } from './kinds/kind.ts';
import type { Criteria } from './readiness/criteria.ts';
import { diagnose } from './readiness/diagnose.ts';
import type { Report } from './readiness/reports.ts';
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

/**
 * The value of the gated Object's wake annotation. It holds all that the gate depends on and nothing else, so that
 * routes can come and go without a write.
 */
export function wakeValue(
  kind: Kind,
  { snapshot, error }: Report,
  criteria: Criteria,
  options: GateOptions['address'],
  published: string | undefined,
): string | undefined {
  if (!snapshot && error === undefined) return undefined;
  const address = snapshot && chooseAddress(kind.addresses(snapshot), options, published);
  const passes = snapshot !== undefined && diagnose(kind, snapshot, criteria) === undefined;
  return wakeOf({ address, passes, synced: error === undefined });
}
