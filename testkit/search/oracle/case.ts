import type { Cluster, Intent } from '../intent.ts';
import type { Ownership, Writer } from './owners.ts';

/** One write, as a rule sees it. A rule is tried with each Intent in `history` as `intent`. */
export interface Case {
  writer: Writer;
  /** The object as it is after a change, or was before a delete. */
  live: any;
  ownership: Ownership;
  /** Every Intent since the last calm. The function may still be acting on any of them. */
  history: readonly Intent[];
  intent: Intent;
  /** The writer's cluster, in `intent`. */
  cluster: Cluster;
  /** The writers that own an object of this kind and name, on any workload cluster. */
  ownersOf(kind: string, name: string): Writer[];
}

/** Rules by their name in plain words. One that holds is enough. */
export type Rules = Record<string, (write: Case) => unknown>;
