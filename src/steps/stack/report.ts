// The stack's progress, in words.
import { listSome } from '../../function/message.ts';
import { KEY } from '../../function/names.ts';
import type { Verdict } from '../../function/reasons.ts';
import type { IgnoredVersion } from './components/ignored-versions.ts';
import type { Progress } from './install/progress.ts';

function describe({ name, failure, delay }: Progress): string {
  return `${name} (${failure ?? delay})`;
}

function sentence(lead: string, items: readonly string[], cap: number): string[] {
  return items.length > 0 ? [`${lead}: ${listSome(items, cap, ', ')}.`] : [];
}

/** Why the Gateway is not composed yet: what it waits for, and why that waits. */
export function whyWithheld(gateway: Progress | undefined): string {
  return `The Gateway waits for ${listSome((gateway?.blockedBy ?? []).map(describe), 3, ', ')}.`;
}

/** The Gateway has its own condition, so it is left out. */
export function componentsVerdict(
  progress: readonly Progress[],
  leaving: readonly string[],
  ignored: readonly IgnoredVersion[],
): Verdict<'ComponentsReady'> {
  const units = progress.filter(({ name }) => name !== KEY.gateway);
  const failing = units.filter(({ failure }) => failure !== undefined);
  const waiting = units.filter(({ ready, failure }) => !ready && failure === undefined);
  const blocking = ({ required, ready }: Progress): boolean => required && !ready;

  const message = [
    // What holds the XR back comes first, so that the cap never hides it.
    ...sentence(
      'Failing',
      failing.toSorted((a, b) => Number(blocking(b)) - Number(blocking(a))).map(describe),
      3,
    ),
    ...sentence('Waiting for', waiting.filter(({ blockedBy }) => blockedBy.length === 0).map(describe), 6),
    ...sentence(
      'Not started',
      waiting.filter(({ blockedBy }) => blockedBy.length > 0).map(({ name }) => name),
      6,
    ),
    ...sentence('Removing', leaving, 6),
    ...sentence(
      'Ignored, as no chart has that key',
      ignored.map(({ field, meant }) => (meant ? `${field} (did you mean "${meant}"?)` : field)),
      4,
    ),
  ].join(' ');

  if (failing.some(blocking)) return { reason: 'ComponentFailed', message };
  if (waiting.some(blocking)) return { reason: 'WaitingForComponents', message };
  if (failing.length > 0 || ignored.some(({ meant }) => meant)) return { reason: 'Degraded', message };
  return { reason: 'Available', message: `All required components are ready. ${message}` };
}
