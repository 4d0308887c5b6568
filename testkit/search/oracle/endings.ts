// Every deletion ends.
import { conditionOf, isDeleting, keyOf } from '../../model/objects.ts';
import { endOf, isUsage } from '../../model/usages.ts';
import type { World } from '../../model/world.ts';
import { Finding } from '../finding.ts';
import type { Oracle } from './oracle.ts';
import { describe, type Writer } from './owners.ts';

/** A Usage that is composed again as it goes waits for its user, and protects as well as any other meanwhile. */
function stillServes({ store }: World, usage: any): boolean {
  const user = isUsage(usage) && store.objects.get(endOf(usage, 'by') ?? '');
  return user && !isDeleting(user) && !store.notesOf(user).refused;
}

/** What is being deleted, or would be if a Usage did not refuse the garbage collector. */
export const unfinished = (world: World) =>
  world.store.filter(
    (each) => (isDeleting(each) && !stillServes(world, each)) || world.store.notesOf(each).refused,
  );

export function checkFinished(world: World, which: (object: any) => boolean = () => true): void {
  const left = unfinished(world).filter(which);
  // Those that only wait for a Usage are not the cause.
  const [first] = [...left.filter((each) => isDeleting(each) && each.spec?.forProvider), ...left];
  if (!first) return;
  const why = conditionOf(first, 'Synced')?.message ?? `${left.length} resources are left`;
  throw new Finding(
    `never deleted: ${first.kind}`,
    `The deletion of ${first.kind} ${keyOf(first) ?? first.metadata.name} hangs: ${why}.`,
  );
}

export function checkNothingLeft(oracle: Oracle, isWorking: (owner: Writer) => boolean): void {
  const [first] = oracle.leftovers(isWorking);
  if (first)
    throw new Finding(
      `left behind: ${first.kind}`,
      `${describe(first.owner)} left ${first.target}, which it was asked to delete.`,
    );
}
