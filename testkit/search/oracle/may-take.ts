// When an XR may write to an object that is not its own.
import type { Rules } from './case.ts';
import { sameWriter } from './owners.ts';

export const MAY_TAKE: Rules = {
  'adoptOrphans lets a stack take what no live XR owns': ({ writer, cluster, ownership }) => {
    const { owner, abandoned, letGo } = ownership;
    const isOrphan = !owner || (owner.role === 'stack' && (abandoned || letGo));
    return writer.role === 'stack' && cluster.adoptOrphans && isOrphan;
  },

  'adoptOrphans cannot tell what v0.1.0 installed from an orphan, until that has a lock or a mark': (write) =>
    write.writer.role === 'stack' &&
    write.ownership.unmarked &&
    (write.cluster.adoptOrphans || sameWriter(write.ownership.former, write.writer)),

  'adoptOrphans lets a pool or a route take back what it left with a cluster that has gone': (write) => {
    const { writer, cluster, ownership } = write;
    const { role, name } = ownership.owner ?? {};
    return cluster.adoptOrphans && role === writer.role && name === writer.name && ownership.abandoned;
  },
};
