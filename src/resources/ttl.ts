// A response's TTL tells Crossplane when to run the XR again, even if nothing is seen to change.
//
// Usually that can wait, as Crossplane runs an XR whenever one of its resources changes. But a burst of changes, such
// as an install, opens the circuit breaker on that watch, which then lets one event through in 30 s. While the breaker
// is open, only a short TTL makes the XR notice a change soon.
//
// The breaker gives each XR 100 tokens, and one more each second. Each update to the XR, or to a resource that it composes
// or looks up, takes two. Crossplane and the providers write to each new Object, Release and Usage five to ten times.
import type { Call } from '../function/call.ts';
import { readTime } from './views/conditions.ts';
import { type ResourceView, xrOf } from './views/resource.ts';

export const STEADY_TTL_SECONDS = 60;

/** The breaker stays open for five minutes, but Responsive=False lingers after it has closed. */
const BREAKER_OPEN_SECONDS = 330;

/** An XR that has not synced for longer is more likely paused or refused than about to recover. */
const RECOVERY_SECONDS = 300;

/** Zero for a timestamp that is missing, unreadable or in the future. */
export function secondsSince(call: Call, timestamp: string | undefined): number {
  const time = readTime(timestamp);
  return time === undefined ? 0 : Math.max(0, (call.now - time) / 1000);
}

export function breakerIsOpen(call: Call): boolean {
  const responsive = xrOf(call).condition('Responsive');
  return (
    responsive?.status === false &&
    readTime(responsive.lastTransitionTime) !== undefined &&
    secondsSince(call, responsive.lastTransitionTime) < BREAKER_OPEN_SECONDS
  );
}

/** The TTL of an XR that publishes an address. Each pass costs a write for every resource, so it is not the shortest. */
export function publisherTtl(call: Call, waiting: boolean): number {
  if (!breakerIsOpen(call)) return STEADY_TTL_SECONDS;
  return waiting ? 2 : 3;
}

/** For an XR that waits only for its address, and for one with few resources. The delays of nested XRs add up. */
export function shortestTtl(call: Call): number {
  return breakerIsOpen(call) ? 1 : STEADY_TTL_SECONDS;
}

/**
 * For an XR that composes another. An upgrade stops the inner XR from syncing for a moment, and restarts the outer XR's
 * controller. That can lose the event which tells of the recovery, with no sign of it in Responsive.
 */
export function recoveryTtl(call: Call, inner: ResourceView | undefined): number {
  const synced = inner?.condition('Synced');
  const isRecent =
    synced?.status === false && secondsSince(call, synced.lastTransitionTime) < RECOVERY_SECONDS;
  return isRecent ? 2 : STEADY_TTL_SECONDS;
}
