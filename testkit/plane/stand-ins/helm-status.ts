import { condition, type Condition, type KubeObject } from '../kube/objects.ts';

const synced = { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' };
const unready = (reason: string) => ({ type: 'Ready', status: 'False', reason });
const unsynced = (message: string) => ({
  type: 'Synced',
  status: 'False',
  reason: 'ReconcileError',
  message,
});

export interface Outcome {
  conditions: Condition[];
  atProvider?: { state: string; releaseDescription: string };
}

/** What provider-helm writes to a Release's status. */
export const outcomes = {
  deployed: {
    conditions: [{ type: 'Ready', status: 'True', reason: 'Available' }, synced],
    atProvider: { state: 'deployed', releaseDescription: 'Install complete' },
  },
  pending: {
    conditions: [unready('Creating'), synced],
    atProvider: { state: 'pending-install', releaseDescription: 'Initial install underway' },
  },
  deleting: { conditions: [unready('Deleting'), synced] },
  failed: (message: string) => ({
    conditions: [unready('Unavailable'), unsynced(`create failed: failed to install release: ${message}`)],
    atProvider: { state: 'failed', releaseDescription: message },
  }),
  // Ready keeps its last value.
  disconnected: (message: string) => ({ conditions: [unsynced(`connect failed: ${message}`)] }),
};

/** The status to write. It equals the Release's own if nothing changed. */
export function statusAfter(release: KubeObject, outcome: Outcome) {
  const conditions = ['Ready', 'Synced'].flatMap((type) => {
    const before = condition(release, type);
    const after = outcome.conditions.find((each) => each.type === type);
    if (!after) return before ?? [];
    const same = before?.reason === after.reason && before?.message === after.message;
    const lastTransitionTime = same
      ? before?.lastTransitionTime
      : new Date().toISOString().slice(0, 19) + 'Z';
    return { ...after, lastTransitionTime, observedGeneration: release.metadata.generation };
  });
  return { ...release.status, ...outcome, conditions };
}
