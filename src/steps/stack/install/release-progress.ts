// provider-helm does not reconcile a Release again for ten minutes after it has upgraded it, rolled it back or uninstalled
// it for a retry. The Release is not Ready for all that time. A changed annotation makes the provider reconcile it at once.
import { valid } from 'semver';
import type { Call } from '../../../function/call.ts';
import { ANNOTATION } from '../../../function/names.ts';
import { secondsSince } from '../../../resources/ttl.ts';
import type { ReleaseView } from '../../../resources/views/release.ts';
import { wakeOf } from '../../../resources/wake.ts';

/** The pause before each retry doubles, so that ten of them outlast a passing fault. */
const FIRST_PAUSE_SECONDS = 15;
const LONGEST_PAUSE_SECONDS = 600;

/** The provider gives up on a reconcile that takes longer than this. */
const PROVIDER_TIMEOUT_SECONDS = 600;

export interface ReleaseProgress {
  /** The value of the wake annotation. */
  readonly wake?: string | undefined;
  /** How long the pause before the next retry still lasts. */
  readonly secondsToWake?: number;
  /** Why waiting will not make the Release Ready, and the fix. */
  readonly deadEnd?: string | undefined;
}

export function releaseProgress(call: Call, release: ReleaseView | undefined): ReleaseProgress {
  if (!release || release.holds('Ready')) return {};
  const previous = release.annotation(ANNOTATION.wake);
  const { state, retries, generation = 0 } = release;
  // After an error, or a change to the spec, the provider reconciles again without being woken.
  if (state === undefined || !release.isSynced) return { wake: previous };

  const syncedAt = release.condition('Synced')?.lastTransitionTime;
  const pause =
    state === 'deployed' ? 0 : Math.min(FIRST_PAUSE_SECONDS * 2 ** (retries - 1), LONGEST_PAUSE_SECONDS);
  const secondsToWake = Math.ceil(pause - secondsSince(call, syncedAt));

  // Helm's revision is left out, or a Release that is upgraded in every reconcile would be woken without end.
  const attempt = wakeOf({ generation, retries, state });
  const wake = `${attempt} synced=${syncedAt ?? 'unknown'}`;
  if (!previous?.startsWith(`${attempt} `))
    return secondsToWake > 0 ? { wake: previous, secondsToWake } : { wake };

  // The status is the same before, during and after a retry. A failed retry shows only in the time of Synced, which has
  // turned False and then True again.
  const retryIsOver = wake !== previous || -secondsToWake >= PROVIDER_TIMEOUT_SECONDS;
  return { wake: previous, deadEnd: state === 'deployed' || retryIsOver ? deadEndOf(release) : undefined };
}

function deadEndOf(release: ReleaseView): string | undefined {
  const { state, retries, retryLimit, chartVersion: wanted, installedVersion: actual } = release;
  if (state !== 'deployed') {
    return retries >= retryLimit
      ? `provider-helm has stopped after ${retries} retries; fix the cause, then change the chart's version or values`
      : undefined;
  }
  // Helm resolves a range such as ~1.9.0, and ignores a leading v. The provider compares the two versions as text.
  const isResolved = valid(wanted) === null || valid(wanted) === valid(actual);
  return actual !== undefined && actual !== wanted && isResolved
    ? `provider-helm upgrades it again and again; write its version as ${actual}, as the chart does`
    : undefined;
}
