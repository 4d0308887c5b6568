import type { Cluster, Intent } from '../intent.ts';
import type { Ownership, Writer } from './owners.ts';

export interface Owned {
  owner: Writer;
  workload: string;
  live: any;
  /** See Ownership. */
  abandoned?: boolean;
}

/** One write, as a rule sees it. A rule is tried with each Intent in `history` as `intent`. */
export interface Case {
  writer: Writer;
  workload: string;
  /** The object as it is after a change, or was before a delete. */
  live: any;
  ownership: Ownership;
  /** Every Intent since the last calm. The function may still be acting on any of them. */
  history: readonly Intent[];
  intent: Intent;
  /** The writer's cluster, in `intent`. */
  cluster: Cluster;
  /** The objects of this kind that stacks, pools and routes own, on any workload cluster. */
  owned(kind: string): Owned[];
}

/** Rules by their name in plain words. One that holds is enough. */
export type Rules = Record<string, (write: Case) => unknown>;
