// The control plane is lost, and restored from a backup.
import { isDeleting } from '../../model/objects.ts';
import { Finding } from '../finding.ts';
import { checkNothingOwnerless } from '../oracle/endings.ts';
import { NOT_NOW, type Random } from '../random.ts';
import { LONG_WAIT, type Run } from '../run.ts';
import type { Actions } from './action.ts';

/** Some restores go kind by kind, as Velero's does. The others bring back a few objects of any kind at a time. */
function inParts(objects: any[], random: Random): any[][] {
  const byKind = random.oneIn(2);
  const parts = new Map<unknown, any[]>();
  for (const object of objects) {
    const part = byKind ? object.kind : random.below(6);
    parts.set(part, [...(parts.get(part) ?? []), object]);
  }
  return random.shuffled([...parts.values()]);
}

async function restoreInParts({ world, scheduler }: Run, random: Random): Promise<string> {
  const backup = world.loseControlPlane();
  const parts = inParts([...backup.keys()], random);
  for (const part of parts) {
    world.restoreSome(backup, part);
    const timing = scheduler.timingOf(random);
    if (timing.oneIn(3)) scheduler.pass(61);
    await scheduler.run(timing, timing.pick([0, 5, 30, Infinity]));
  }
  const kindsIn = (part: any[]) => [...new Set(part.map(({ kind }) => kind))].join('+');
  return parts.map(kindsIn).join(', ');
}

export const RESTORES: Actions = {
  restore: {
    weight: 1,
    play({ world }) {
      // A backup leaves out what is being deleted, and no function can finish that deletion.
      if (world.store.filter(isDeleting).length > 0) throw NOT_NOW;
      world.restore({ keepOwners: true });
      return 'the control plane is restored all at once, with new UIDs and no status';
    },
  },

  'restore-in-any-order': {
    weight: 2,
    async play(run, random) {
      // If the backup is taken before the last edit has taken its course, the restored XRs may finish that.
      const isAtRest = random.oneIn(2);
      await (isAtRest ? run.rest(random, LONG_WAIT) : run.scheduler.run(random));
      if (!run.isWell()) throw NOT_NOW;
      const workloads = [...run.world.clusters.values()];
      const logged = workloads.map(({ log }) => log.length);

      const order = await restoreInParts(run, random);
      await run.rest(random);
      await run.outlastRestore(random);
      checkNothingOwnerless(run.world, order);
      const [change] = workloads.flatMap(({ log }, index) => log.slice(logged[index]));
      if (isAtRest && change)
        throw new Finding(
          'a restore moves something',
          `After a restore in the order ${order}, ${change.target} was ${change.action}d.`,
        );
      return `the control plane is restored while Crossplane runs, with no owners, in the order ${order}`;
    },
  },
};
