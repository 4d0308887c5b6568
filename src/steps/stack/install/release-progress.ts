// provider-helm does not look at a Release again for ten minutes after it has upgraded it, rolled it back or
// uninstalled it for a retry. The Release is not Ready for all that time. A changed annotation makes it look at once.
import { ANNOTATION } from '../../../function/names.ts';
import type { Call } from '../../../function/plan.ts';
import { annotationOf, conditionOf, generationOf, isCurrent } from '../../../resources/observed.ts';
import { chartVersionOf, RELEASE } from '../../../resources/release.ts';
import { secondsSince } from '../../../resources/ttl.ts';
import type { Document } from '../../../util/document.ts';
import { asNumber, asText } from '../../../util/json.ts';

/** The pause before each retry doubles, so that ten of them outlast a passing fault. */
const FIRST_PAUSE_SECONDS = 15;
const LONGEST_PAUSE_SECONDS = 600;

export interface ReleaseProgress {
  /** The value of the wake annotation. */
  readonly wake?: string | undefined;
  /** Set while the next wake is waited for. */
  readonly secondsToWake?: number;
  /** Why waiting will not make the Release Ready, and the fix. */
  readonly deadEnd?: string | undefined;
}

export function releaseProgress(call: Call, release: Document | undefined): ReleaseProgress {
  if (release?.get('kind') !== RELEASE.kind || conditionOf(release, 'Ready')?.status === true) return {};
  const previous = annotationOf(release, ANNOTATION.wake);
  const synced = conditionOf(release, 'Synced');
  const state = asText(release.get('status', 'atProvider', 'state'));
  // After an error, or a change that it has yet to act on, the provider comes back by itself.
  if (state === undefined || synced?.status !== true || !isCurrent(synced, generationOf(release)))
    return { wake: previous };

  // Helm's revision is left out. A Release that is upgraded on every look would otherwise be woken without end.
  const retries = asNumber(release.get('status', 'failed')) ?? 0;
  const wake = `generation=${generationOf(release) ?? 0} retries=${retries} state=${state}`;
  if (wake === previous) return { wake, deadEnd: deadEndOf(release, state, retries) };

  const pause =
    state === 'deployed' ? 0 : Math.min(FIRST_PAUSE_SECONDS * 2 ** (retries - 1), LONGEST_PAUSE_SECONDS);
  const secondsToWake = Math.ceil(pause - secondsSince(call, synced.since));
  return secondsToWake > 0 ? { wake: previous, secondsToWake } : { wake };
}

function deadEndOf(release: Document, state: string, retries: number): string | undefined {
  if (state !== 'deployed') {
    return retries >= (asNumber(release.get('spec', 'rollbackLimit')) ?? 0)
      ? `provider-helm has stopped after ${retries} retries; mend the cause, then change the chart's version or values`
      : undefined;
  }
  const [wanted, actual] = [chartVersionOf(release), asText(release.get('status', 'atProvider', 'version'))];
  return actual !== undefined && actual !== wanted && actual.replace(/^v/, '') === wanted?.replace(/^v/, '')
    ? `provider-helm upgrades it again and again; write its version as ${actual}, as the chart does`
    : undefined;
}
