// Every deletion ends.
import { isConfig } from '../../model/configs.ts';
import { conditionOf, controllerOf, isDeleting, keyOf } from '../../model/objects.ts';
import { endOf, isUsage } from '../../model/usages.ts';
import type { World } from '../../model/world.ts';
import { Finding } from '../finding.ts';
import type { Oracle } from './oracle.ts';
import { describe, type Writer } from './owners.ts';

/** A Usage or a config that is composed again as it goes waits for its users, and works as well as any meanwhile. */
function stillServes({ store }: World, object: any): boolean {
  const stays = (other: any) => other && !isDeleting(other) && !store.notesOf(other).refused;
  if (isUsage(object)) return stays(store.objects.get(endOf(object, 'by') ?? ''));
  const xr = isConfig(object) && store.withUid(controllerOf(object)?.uid);
  return stays(xr) && store.notesOf(xr).refs?.[keyOf(object)!] !== undefined;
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

/** A composed resource that has no controller is never deleted. */
export function checkNothingOwnerless({ store }: World, order: string): void {
  const [first] = store.filter((each) => keyOf(each) && !controllerOf(each));
  if (first)
    throw new Finding(
      `leaked by a restore: ${first.kind}`,
      `After a restore in the order ${order}, no XR owns ${first.kind} ${first.metadata.name}.`,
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
