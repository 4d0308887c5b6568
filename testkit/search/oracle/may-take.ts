// When an XR may write to an object that is not its own.
import type { Rules } from './case.ts';

export const MAY_TAKE: Rules = {
  'adoptOrphans lets a stack take what no live XR owns': ({ writer, cluster, ownership }) => {
    const { owner, abandoned, letGo } = ownership;
    const isOrphan = !owner || (owner.role === 'stack' && (abandoned || letGo));
    return writer.role === 'stack' && cluster.adoptOrphans && isOrphan;
  },

  'adoptOrphans lets a pool or a route take back what it left with a cluster that has gone': (write) => {
    const { writer, cluster, ownership } = write;
    const { role, name } = ownership.owner ?? {};
    return cluster.adoptOrphans && role === writer.role && name === writer.name && ownership.abandoned;
  },
};
