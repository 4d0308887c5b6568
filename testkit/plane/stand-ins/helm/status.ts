import type { Condition, KubeObject } from '../../kube/objects.ts';

export const timestamp = () => new Date().toISOString().slice(0, 19) + 'Z';

/** A Release's status during one pass. What the pass does not set keeps its last value. */
export class ReleaseStatus {
  atProvider?: { state: string; revision: number; releaseDescription: string; version: string };
  /** How often it has been rolled back or uninstalled for a retry. */
  failed: number;
  /** Whether the Helm release has the spec's chart and values. This is not the Synced condition. */
  synced: boolean;
  readonly #conditions: Map<string, Condition>;
  readonly #generation: number;

  constructor({ metadata, status = {} }: KubeObject) {
    this.atProvider = status.atProvider;
    this.failed = status.failed ?? 0;
    this.synced = status.synced ?? false;
    this.#conditions = new Map(status.conditions?.map((each: Condition) => [each.type, each]));
    this.#generation = metadata.generation;
  }

  /** The provider sets this one itself, and leaves out observedGeneration. */
  setAvailable(available: boolean): void {
    const [status, reason] = available ? ['True', 'Available'] : ['False', 'Unavailable'];
    this.#set({ type: 'Ready', status, reason });
  }

  setBusy(reason: 'Creating' | 'Deleting'): void {
    this.#set({ type: 'Ready', status: 'False', reason, observedGeneration: this.#generation });
  }

  setSynced(reason: 'ReconcileSuccess' | 'ReconcileError' | 'ReconcilePaused', message?: string): void {
    const status = reason === 'ReconcileSuccess' ? 'True' : 'False';
    this.#set({ type: 'Synced', status, reason, message, observedGeneration: this.#generation });
  }

  /** A merge patch. The provider omits a zero and a false. */
  toPatch(): object {
    const { atProvider, failed, synced } = this;
    return {
      atProvider,
      failed: failed || null,
      synced: synced || null,
      conditions: [...this.#conditions.values()],
    };
  }

  #set(condition: Condition): void {
    const before = this.#conditions.get(condition.type);
    const fields = ['status', 'reason', 'message', 'observedGeneration'] as const;
    if (fields.every((field) => before?.[field] === condition[field])) return;
    this.#conditions.set(condition.type, { ...condition, lastTransitionTime: timestamp() });
  }
}
