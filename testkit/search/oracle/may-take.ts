// When an XR may write to an object that is not its own.
import type { Rules } from './case.ts';

export const MAY_TAKE: Rules = {
  "a stack takes over a stranger's object": ({ writer, ownership }) =>
    writer.role === 'stack' && !ownership.owner,

  // The provider applies with no check, so a stack may act on a snapshot from before another's mark.
  'two stacks may both take over what had no mark': ({ writer, ownership }) =>
    writer.role === 'stack' && ownership.unmarked,

  'any of the stacks that asked for it while it had no mark may have kept it': ({ writer, ownership }) =>
    writer.role === 'stack' && ownership.sharers?.includes(writer.cluster),

  'adoptOrphans lets a stack take from a cluster that has gone': ({ writer, ownership, cluster }) =>
    writer.role === 'stack' &&
    cluster.adoptOrphans &&
    ownership.owner?.role === 'stack' &&
    ownership.abandoned,

  'adoptOrphans lets a pool or a route take back what it left with a cluster that has gone': (write) => {
    const { writer, cluster, ownership } = write;
    const { role, name } = ownership.owner ?? {};
    return cluster.adoptOrphans && role === writer.role && name === writer.name && ownership.abandoned;
  },
};
