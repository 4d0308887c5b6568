// Judges each write to a workload cluster: nothing there is changed or deleted unless its owner asked.
// It knows what the users asked for and what the providers did, and nothing of the function's code.
import type { Change } from '../../model/workload.ts';
import { Finding } from '../finding.ts';
import type { Intent } from '../intent.ts';
import type { Case, Rules } from './case.ts';
import { harmToRelease } from './charts.ts';
import { changedFields, ruleFor } from './may-change.ts';
import { isUninstalled, isUsers, MAY_DELETE } from './may-delete.ts';
import { MAY_TAKE } from './may-take.ts';
import {
  claimedBy,
  describe,
  isShared,
  type Ownership,
  sameWriter,
  type Writer,
  writerOf,
  xrOf,
} from './owners.ts';

interface Entry extends Ownership {
  workload: string;
  live: any;
}

export class Oracle {
  /** By workload cluster and target. */
  readonly #entries = new Map<string, Entry>();
  #history: Intent[];

  constructor(intent: Intent) {
    this.#history = [intent];
  }

  get #intent(): Intent {
    return this.#history.at(-1)!;
  }

  /** The users have asked for something new. */
  hear(intent: Intent): void {
    this.#history.push(intent);
    for (const entry of this.#entries.values()) {
      if (!entry.owner) continue;
      const cluster = intent.clusters[entry.owner.cluster];
      if (cluster.deleted || xrOf(intent, entry.owner).deleted) entry.abandoned = true;
      if (cluster.deletionPolicy !== 'Orphan') continue;
      entry.established = false;
      entry.orphaned ||= cluster.deleted !== undefined;
      entry.letGo ||= this.#history.some((each) =>
        isUninstalled(entry.live, each, each.clusters[cluster.name] ?? cluster),
      );
    }
  }

  /** All is well and at rest, so nothing that was asked for earlier can still be under way. */
  calm(): void {
    this.#history = [this.#intent];
    for (const entry of this.#entries.values()) {
      const cluster = entry.owner && this.#intent.clusters[entry.owner.cluster];
      entry.inherited = false;
      if (!cluster || cluster.deletionPolicy === 'Orphan' || entry.abandoned || entry.letGo) continue;
      entry.established ||= !this.#holds(MAY_DELETE, entry.owner!, entry.live, entry);
    }
  }

  /** Throws a Finding, unless the write was asked for. */
  judge(workload: string, change: Change): void {
    const { action, target, by } = change;
    const id = `${workload}: ${target}`;
    const live = change.after ?? change.before;
    const writer = by && writerOf(by);
    const fail = (kind: string, why: string): never => {
      throw new Finding(
        `${kind}: ${live.kind}`,
        `${describe(writer)} ${action}d ${target} on ${workload}, ${why}.`,
      );
    };
    if (isShared(live)) return void (action === 'delete' && fail('deleted', 'and all that it held'));

    const take = (entry: Entry, taker: Writer): void => {
      if (!this.#holds(MAY_TAKE, taker, live, entry))
        fail(`${action}d another's`, `which belongs to ${describe(entry.owner)}`);
      Object.assign(entry, {
        former: entry.owner,
        owner: taker,
        abandoned: true,
        established: false,
        letGo: false,
        orphaned: false,
      });
    };

    // A Helm release that is already as its new owner wants it changes hands with no write but that of its claim.
    const claimed = claimedBy(live);
    if (claimed) {
      const release = this.#entries.get(`${workload}: ${claimed}`);
      if (!writer || !release || action === 'delete' || sameWriter(release.owner, writer)) return;
      take(release, writer);
      Object.assign(release, { inherited: true, abandoned: this.#isDeleted(writer) });
      return;
    }

    if (action === 'create' || !writer) {
      const home = writer && this.#homeOf(writer);
      if (home && home !== workload) fail('moved', `though it is installed on ${home}`);
      this.#entries.set(id, { workload, live, owner: writer, abandoned: writer && this.#isDeleted(writer) });
    } else {
      const entry = this.#entries.get(id)!;
      const holds = (rules: Rules) => this.#holds(rules, writer, live, entry);
      // A deletion that its owner asked for goes on, though another has adopted the object meanwhile.
      const finishing = action === 'delete' && entry.former && sameWriter(entry.former, writer);
      if (!sameWriter(entry.owner, writer) && !finishing) take(entry, writer);
      const harm = harmToRelease(change, this.#history);
      if (harm) fail('harmed', harm);
      if (action === 'delete' && isUsers(live, this.#intent) && !holds(MAY_DELETE))
        fail('deleted unasked', 'and no one asked for that');
      if (action === 'change') this.#judgeChange(change, entry, holds, fail);
      entry.live = live;
    }
    if (action === 'delete') this.#entries.delete(id);
  }

  /** The established objects whose deletion has been asked for, and that are still there. */
  leftovers(isWorking: (owner: Writer) => boolean): { target: string; kind: string; owner: Writer }[] {
    const intent = this.#intent;
    return [...this.#entries].flatMap(([target, { owner, live, established, abandoned }]) => {
      if (!owner || !established || !(isUsers(live, intent) || owner.role === 'route')) return [];
      const cluster = intent.clusters[owner.cluster];
      const removed = owner.role === 'stack' && !abandoned && isUninstalled(live, intent, cluster);
      const due = xrOf(intent, owner).deleted || ((cluster.deleted || removed) && isWorking(owner));
      return due ? [{ target, kind: live.kind, owner }] : [];
    });
  }

  /** The objects on a workload cluster that the users have told an XR to leave there. */
  leftOnPurpose(workload: string): any[] {
    return [...this.#entries.values()]
      .filter((each) => each.workload === workload && !each.established && (each.orphaned || each.letGo))
      .map(({ live }) => live);
  }

  fork(): Oracle {
    const copy = new Oracle(this.#intent);
    copy.#history = [...this.#history];
    for (const [id, entry] of this.#entries) copy.#entries.set(id, { ...entry });
    return copy;
  }

  #judgeChange(
    { before, after }: Change,
    entry: Entry,
    holds: (rules: Rules) => boolean,
    fail: (kind: string, why: string) => never,
  ): void {
    if (entry.abandoned) entry.inherited = true;
    entry.abandoned = this.#isDeleted(entry.owner!);
    // A service's rules follow all that its routes and keys do, so they are judged at rest, by what they answer.
    if (entry.inherited || entry.owner!.role === 'service' || !isUsers(after, this.#intent)) return;
    for (const field of changedFields(before, after)) {
      const rule = ruleFor(after.kind, field);
      if (!rule || !holds({ rule })) fail('changed unasked', `and no one asked for that ${field}`);
    }
  }

  /** Whether the users have deleted this XR or its cluster. Its providers may go on writing for a while. */
  #isDeleted(writer: Writer): boolean {
    return Boolean(this.#intent.clusters[writer.cluster].deleted || xrOf(this.#intent, writer).deleted);
  }

  /** The workload cluster that a stack has been installed on for some time. */
  #homeOf(writer: Writer): string | undefined {
    const isHome = ({ owner, established, abandoned }: Entry) =>
      established && !abandoned && owner?.role === 'stack' && owner.cluster === writer.cluster;
    return [...this.#entries.values()].find(isHome)?.workload;
  }

  #holds(rules: Rules, writer: Writer, live: any, ownership: Entry): boolean {
    const history = this.#history;
    const owned: Case['owned'] = (kind) =>
      [...this.#entries.values()].flatMap(({ live, owner, workload, abandoned }) =>
        owner && owner.role !== 'service' && live.kind === kind ? [{ owner, workload, live, abandoned }] : [],
      );
    return history.some((intent) => {
      const cluster = intent.clusters[writer.cluster];
      const write = {
        writer,
        workload: ownership.workload,
        live,
        ownership,
        history,
        intent,
        cluster,
        owned,
      };
      return cluster && Object.values(rules).some((rule) => rule(write));
    });
  }
}
