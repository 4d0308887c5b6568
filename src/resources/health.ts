import type { Call } from '../api/plan.ts';
import type { Document } from '../json/document.ts';
import { asText } from '../json/value.ts';
import { adviceFor } from './advice.ts';
import { listSome, quote } from './message.ts';
import { conditionsOf, findCondition, isTerminating } from './observed.ts';

export interface Health {
  readonly ready: boolean;
  /** What went wrong, in the provider's words. A resource that only waits has none; a Ready one may have one. */
  readonly failure?: string | undefined;
  /** What to do about the failure, if that is known. */
  readonly advice?: string | undefined;
}

/** The health of an Object, a Release, or anything else with Crossplane's Ready and Synced conditions. */
export function healthOf(resource: Document | undefined): Health {
  if (!resource) return { ready: false };
  const conditions = conditionsOf(resource);
  const ready = findCondition(conditions, 'Ready')?.status === true && !isTerminating(resource);
  const synced = findCondition(conditions, 'Synced');
  if (synced?.status === false) {
    const failure = quote(synced.message ?? synced.reason ?? 'Synced is False');
    return { ready, failure, advice: adviceFor(failure) };
  }
  // provider-helm stays Synced after a failed install, and puts Helm's words in its status.
  if (!ready && resource.get('status', 'atProvider', 'state') === 'failed') {
    return {
      ready,
      failure: quote(
        asText(resource.get('status', 'atProvider', 'releaseDescription')) ?? 'the release failed',
      ),
    };
  }
  return { ready };
}

/**
 * The health of an earlier step's resource. That step's word counts first. If it gave none, a later
 * function-auto-ready will, so this goes by the conditions, and takes a resource with no status as ready.
 */
export function earlierHealth(call: Call, key: string): Health {
  const said = call.earlier.resources.get(key)?.ready;
  const observed = call.observed.get(key);
  const health = healthOf(observed);
  const statusless = observed !== undefined && !health.ready && !reportsStatus(observed);
  return { ...health, ready: said ?? (health.ready || statusless) };
}

/** A sentence that names the earlier steps' resources that are not ready, if there are any. */
export function unreadyEarlier(call: Call): string | undefined {
  const unready = [...call.earlier.resources.keys()].sort().flatMap((key) => {
    const { ready, failure } = earlierHealth(call, key);
    return ready ? [] : [failure === undefined ? key : `${key} ("${failure}")`];
  });
  return unready.length > 0 ? `These are not ready: ${listSome(unready, 4, ', ')}.` : undefined;
}

function reportsStatus(resource: Document): boolean {
  // A managed resource or an XR has no conditions in its first moments, and is not ready then.
  const managed =
    resource.get('spec', 'forProvider') !== undefined || resource.get('spec', 'crossplane') !== undefined;
  return managed || conditionsOf(resource).length > 0;
}
