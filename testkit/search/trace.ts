// What happened between the actions of a sequence, for a reader who wants the cause of a finding.
import { conditionOf, DELETION_ATTEMPT, isDeleting, keyOf } from '../model/objects.ts';
import type { World } from '../model/world.ts';
import { describe, writerOf } from './oracle/owners.ts';
import { isXr } from './scheduler.ts';

/** The parts of an object that decide what is deleted. */
function factsOf(object: any): string[] {
  const { metadata, spec, status } = object;
  const synced = conditionOf(object, 'Synced');
  return [
    isDeleting(object) && 'deleting',
    metadata.annotations?.[DELETION_ATTEMPT] && 'marked by a refused delete',
    spec?.managementPolicies && `policies ${spec.managementPolicies}`,
    spec?.of && `replayDeletion ${spec.replayDeletion ?? false}`,
    synced?.status === 'False' && `not synced (${synced.message})`,
    ...(isXr(object) ? (status?.conditions ?? []) : []).map(({ type, reason }: any) => `${type}=${reason}`),
  ].filter(Boolean);
}

export function trace(world: World, note: (line: string) => void): void {
  world.store.watchers.add((object, before, gone) => {
    const { composer } = world.store.notesOf(object);
    const title = `${object.kind} ${composer ? `${composer.name}/${keyOf(object)}` : object.metadata.name}`;
    const old = before ? factsOf(before) : [];
    const news = gone
      ? ['gone']
      : [...(before ? [] : ['created']), ...factsOf(object).filter((each) => !old.includes(each))];
    if (news.length > 0) note(`${title}: ${news.join(', ')}`);
  });
  for (const [name, cluster] of world.clusters) {
    cluster.watchers.add(({ action, target, by }) =>
      note(`* ${describe(by && writerOf(by))} ${action}s ${target} on ${name}`),
    );
  }
}
