import type { Call } from '../function/call.ts';
import { listSome, quote } from '../function/message.ts';
import { adviceFor } from './provider-errors.ts';
import { ReleaseView } from './views/release.ts';
import { ResourceView } from './views/resource.ts';

export interface Health {
  readonly ready: boolean;
  /** What went wrong, in the provider's words. A resource that only waits has no error, and a Ready one may have one. */
  readonly error?: string | undefined;
  /** What to do about the error, if that is known. */
  readonly advice?: string | undefined;
}

/** The health of an Object, a Release, or anything else with Crossplane's Ready and Synced conditions. */
export function healthOf(resource: ResourceView | undefined): Health {
  if (!resource) return { ready: false };
  const ready = resource.isReady;
  const error = syncError(resource) ?? (ready ? undefined : helmError(resource.as(ReleaseView)));
  return error === undefined ? { ready } : { ready, error, advice: adviceFor(error) };
}

function syncError(resource: ResourceView): string | undefined {
  const synced = resource.condition('Synced');
  return synced?.status === false ? quote(synced.message ?? synced.reason ?? 'Synced is False') : undefined;
}

/** provider-helm stays Synced after a failed install, and puts Helm's words in its status. */
function helmError(release: ReleaseView): string | undefined {
  return release.state === 'failed' ? quote(release.description ?? 'the release failed') : undefined;
}

/**
 * The health of a resource that an earlier step composed. If that step said whether it is ready, its word counts. If it
 * did not, a later function-auto-ready will, so this goes by the conditions, and takes a kind that has none as ready.
 */
export function earlierHealth(call: Call, key: string): Health {
  const said = call.desired.resources.get(key)?.ready;
  const observed = ResourceView.observed(call, key);
  const health = healthOf(observed);
  return { ...health, ready: said ?? (health.ready || observed?.reportsStatus === false) };
}

/** A sentence that names the earlier steps' resources that are not ready, if there are any. */
export function unreadyEarlier(call: Call): string | undefined {
  const unready = [...call.desired.resources.keys()].sort().flatMap((key) => {
    const { ready, error } = earlierHealth(call, key);
    return ready ? [] : [error === undefined ? key : `${key} ("${error}")`];
  });
  return unready.length > 0 ? `These are not ready: ${listSome(unready, 4, ', ')}.` : undefined;
}
