// The stack's progress, in words.
import type { Call } from '../../function/call.ts';
import { listSome } from '../../function/message.ts';
import { KEY } from '../../function/names.ts';
import type { Verdict } from '../../function/reasons.ts';
import { ObjectView } from '../../resources/views/object.ts';
import type { GatewayNames } from './components/gateway-names.ts';
import type { IgnoredVersion } from './components/ignored-versions.ts';
import { refusalThatFailsRequests } from './install/policy-gate.ts';
import type { ComponentStatus } from './install/progress.ts';
import { componentsWithSecrets } from './secrets.ts';
import type { Teardown } from './teardown/teardown.ts';

function describe({ name, conflict, error, delay }: ComponentStatus): string {
  return `${name} (${conflict ?? error ?? delay})`;
}

/** How ComponentsReady introduces the components that fail. `plan` looks for it. */
export const FAILING = 'Failing';

function sentence(lead: string, items: readonly string[], cap: number): string[] {
  return items.length > 0 ? [`${lead}: ${listSome(items, cap, ', ')}.`] : [];
}

/** Why the Gateway's own status says nothing about this stack: it is withheld, is not there yet, or is someone else's. */
export function gatewayBlocked(gateway: ComponentStatus | undefined): Verdict<'GatewayReady'> | undefined {
  const reason = 'WaitingForDependencies';
  if (gateway?.conflict !== undefined) return { reason, message: `${gateway.conflict}.` };
  const [object] = gateway?.resources ?? [];
  if (object?.delay !== undefined && object.error === undefined)
    return { reason: 'WaitingForController', message: `${object.delay}.` };
  if (object) return undefined;
  if (gateway?.blockedBy.length === 0) return { reason, message: `${gateway.delay}.` };
  return {
    reason,
    message: `The Gateway waits for ${listSome((gateway?.blockedBy ?? []).map(describe), 3, ', ')}.`,
  };
}

/** A Gateway that passes its gate is still not ready while a refused policy makes it fail requests. Routes go by this. */
export function gatewayVerdict(
  call: Call,
  gated: Verdict<'GatewayReady'>,
  names: GatewayNames,
  statuses: readonly ComponentStatus[],
): Verdict<'GatewayReady'> {
  if (gated.reason !== 'Available') return gated;
  for (const { name, resources } of statuses)
    for (const { key } of resources) {
      const refusal = refusalThatFailsRequests(ObjectView.observed(call, key), names);
      if (refusal === undefined) continue;
      const message = `A policy on the Gateway was refused: ${name} (${refusal}). Requests get a 500 until it is fixed or removed.`;
      return { reason: 'NotAccepted', message };
    }
  return gated;
}

export function componentsVerdict(
  statuses: readonly ComponentStatus[],
  { leavingComponents, holds, unclaimed }: Teardown,
  ignored: readonly IgnoredVersion[],
  notes: readonly string[],
  warnings: readonly string[],
): Verdict<'ComponentsReady'> {
  const blocking = ({ required, ready }: ComponentStatus): boolean => required && !ready;
  // What holds the XR back comes first, so that the cap never hides it.
  const blockingFirst = (a: ComponentStatus, b: ComponentStatus): number =>
    Number(blocking(b)) - Number(blocking(a));

  const conflicts = statuses.filter(({ conflict }) => conflict !== undefined).sort(blockingFirst);
  // GatewayReady reports all else about the Gateway.
  const others = statuses.filter(({ name, conflict }) => name !== KEY.gateway && conflict === undefined);
  const failing = others.filter(({ error }) => error !== undefined).sort(blockingFirst);
  const waiting = others.filter(({ ready, error }) => !ready && error === undefined);
  const notStarted = waiting.filter(({ blockedBy }) => blockedBy.length > 0);
  const removals = leavingComponents.map((name) =>
    holds.has(name) ? `${name} (${holds.get(name) ?? ''})` : name,
  );

  const message = [
    ...sentence('In conflict', conflicts.map(describe), 2),
    ...sentence(FAILING, failing.map(describe), 3),
    ...warnings,
    ...sentence('Waiting for', waiting.filter(({ blockedBy }) => blockedBy.length === 0).map(describe), 6),
    ...sentence(
      'Not started',
      notStarted.map(({ name }) => name),
      6,
    ),
    ...sentence('Removing', removals, 6),
    ...sentence(
      'These hold a Secret, which anyone who may read Objects can read',
      componentsWithSecrets(statuses),
      4,
    ),
    ...sentence('Kept, though no component claims them', unclaimed, 12),
    ...sentence(
      'Ignored, as no chart has that key',
      ignored.map(({ field, meant }) => (meant ? `${field} (did you mean "${meant}"?)` : field)),
      4,
    ),
    ...notes,
  ].join(' ');

  if (conflicts.some(blocking)) return { reason: 'Conflict', message };
  if (failing.some(blocking)) return { reason: 'ComponentFailed', message };
  if (waiting.some(blocking)) return { reason: 'WaitingForComponents', message };
  if (conflicts.length + failing.length + warnings.length > 0 || ignored.some(({ meant }) => meant))
    return { reason: 'Degraded', message };
  return { reason: 'Available', message: `All required components are ready. ${message}` };
}
