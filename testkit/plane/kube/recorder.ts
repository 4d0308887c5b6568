import type { Client } from './client.ts';
import { isTrue, type Kind, type KubeObject, resourceKey } from './objects.ts';

export type Milestone = 'appeared' | 'ready' | 'unready' | 'deleting' | 'gone';

export interface Change {
  /** Empty for a change that is none of them. */
  milestones: Milestone[];
  /** The composition resource name if there is one, else `Kind/name`. */
  key: string;
  object: KubeObject;
  /** When the harness saw it, by `Date.now()`. */
  at: number;
}

function milestones(before: KubeObject | undefined, after: KubeObject): Milestone[] {
  const passed: Milestone[] = before ? [] : ['appeared'];
  const ready = isTrue(after, 'Ready');
  if (ready !== isTrue(before, 'Ready')) passed.push(ready ? 'ready' : 'unready');
  if (after.metadata.deletionTimestamp && !before?.metadata.deletionTimestamp) passed.push('deleting');
  return passed;
}

/** Records every version of the objects of some kinds, on one cluster or several. */
export async function record(...sources: [Client, Kind[]][]) {
  const seen: Change[] = [];
  const latest = new Map<string, KubeObject>();
  const add = (object: KubeObject, type: string) => {
    seen.push({
      milestones: type === 'DELETED' ? ['gone'] : milestones(latest.get(object.metadata.uid), object),
      key: resourceKey(object) ?? `${object.kind}/${object.metadata.name}`,
      object,
      at: Date.now(),
    });
    latest.set(object.metadata.uid, object);
  };
  const stops = await Promise.all(
    sources.flatMap(([client, kinds]) => kinds.map((kind) => client.watch(kind, add))),
  );

  // Watches race each other. A plane's clusters share one etcd, whose revisions give the true order.
  const revision = (change: Change) => Number(change.object.metadata.resourceVersion);
  const changes = (where: (object: KubeObject) => unknown = () => true) =>
    seen.filter(({ object }) => where(object)).sort((a, b) => revision(a) - revision(b));

  return {
    changes,
    /** The keys of the objects that passed a milestone, in that order. */
    order: (milestone: Milestone, where?: (object: KubeObject) => unknown) =>
      changes(where)
        .filter((change) => change.milestones.includes(milestone))
        .map((change) => change.key),
    /** Entries such as `gateway ready`, to compare one object's milestone with another's. */
    timeline: (where?: (object: KubeObject) => unknown) =>
      changes(where).flatMap(({ key, milestones }) => milestones.map((each) => `${key} ${each}`)),
    stop: () => stops.forEach((stop) => stop()),
  };
}
