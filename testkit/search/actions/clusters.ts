// What an administrator does with InferenceClusters.
import { COMPOSITE_LABEL, conditionOf } from '../../model/objects.ts';
import {
  besideAnother,
  BUILT_IN_SWITCHES,
  type Cluster,
  CLUSTERS,
  existing,
  GPUS,
  listed,
  newCluster,
  WORKLOADS,
} from '../intent.ts';
import { Finding } from '../finding.ts';
import { checkFinished } from '../oracle/endings.ts';
import { NOT_NOW, type Random } from '../random.ts';
import type { Run } from '../run.ts';
import type { Action, Actions } from './action.ts';

const anyCluster = ({ intent }: Run, random: Random) => random.pick(existing(intent.clusters));

const hasRemains = ({ world }: Run, name: string) =>
  world.store.filter((each) => each.metadata.labels?.[COMPOSITE_LABEL] === name).length > 0;

/** A name that no cluster has. With `early`, one whose cluster is deleted and still coming down. */
export const freeName = (run: Run, random: Random, early = false) =>
  random.pick(CLUSTERS.filter((name) => !run.xr('stack', name) && hasRemains(run, name) === early));

function set(run: Run, name: string, fields: Partial<Cluster>): string {
  run.edit(({ clusters }) => Object.assign(clusters[name], fields));
  return `set ${JSON.stringify(fields, (_, value) => value ?? null)} on cluster ${name}`;
}

const editing = (
  weight: number,
  fields: (cluster: Cluster, random: Random, run: Run) => Partial<Cluster>,
): Action => ({
  weight,
  play(run, random) {
    const cluster = anyCluster(run, random);
    return set(run, cluster.name, fields(cluster, random, run));
  },
});

export function create(run: Run, cluster: Cluster): string {
  run.edit(({ clusters }) => (clusters[cluster.name] = cluster));
  return `create cluster ${JSON.stringify(cluster)}`;
}

function createAny(run: Run, name: string, random: Random, fixed: Partial<Cluster> = {}): string {
  const fields = {
    workload: random.pick([...WORKLOADS, ...WORKLOADS, undefined]),
    gpu: random.pick(GPUS),
    adoptOrphans: random.oneIn(3) || undefined,
    ...(random.oneIn(3) && besideAnother(name)),
  };
  return create(run, newCluster(name, { ...fields, ...fixed }));
}

/** Whether the XR says, of its present spec, that Orphan has reached everything. */
function confirmsOrphan(run: Run, name: string): boolean {
  const xr = run.xr('stack', name);
  const { status, reason } = conditionOf(xr, 'DeletionPolicyApplied') ?? {};
  const current = conditionOf(xr, 'Synced')?.observedGeneration === xr.metadata.generation;
  return (
    run.intent.clusters[name].deletionPolicy === 'Orphan' &&
    status === 'True' &&
    reason === 'Orphan' &&
    current
  );
}

function remove(run: Run, name: string, foreground: boolean): string {
  const deleted = confirmsOrphan(run, name) ? 'Orphan' : 'Delete';
  run.edit(({ clusters }) => (clusters[name].deleted = deleted));
  run.world.delete(run.xr('stack', name), { propagation: foreground ? 'Foreground' : 'Background' });
  return `delete cluster ${name}${foreground ? ' in the foreground' : ''}${deleted === 'Orphan' ? ', with Orphan confirmed' : ''}`;
}

/** The documented way to let go of a cluster, which starts from a control plane that is well. */
async function orphan(run: Run, random: Random, meanwhile = () => {}): Promise<Cluster> {
  const cluster = anyCluster(run, random);
  await run.rest(random);
  if (!run.isWell()) throw NOT_NOW;
  meanwhile();
  set(run, cluster.name, { deletionPolicy: 'Orphan' });
  await run.rest(random);
  if (!confirmsOrphan(run, cluster.name))
    throw new Finding('Orphan not confirmed', `Cluster ${cluster.name} never says that Orphan is applied.`);
  remove(run, cluster.name, random.oneIn(4));
  return cluster;
}

export const CLUSTER_ACTIONS: Actions = {
  'create-cluster': { weight: 3, play: (run, random) => createAny(run, freeName(run, random), random) },

  'reuse-name-early': {
    weight: 1,
    play(run, random) {
      const name = freeName(run, random, true);
      return createAny(run, name, random, { workload: run.intent.clusters[name].workload });
    },
  },

  'delete-cluster': {
    weight: 3,
    play: (run, random) => remove(run, anyCluster(run, random).name, random.oneIn(4)),
  },

  'replace-cluster': {
    weight: 1,
    leavesFiles: true,
    async play(run, random) {
      const cluster = anyCluster(run, random);
      const said = remove(run, cluster.name, false);
      while (run.xr('stack', cluster.name)) if (!(await run.scheduler.run(random, 1))) return said;
      create(run, cluster);
      return `${said}, and create it again as kubectl replace --force does`;
    },
  },

  'rename-cluster': {
    weight: 2,
    async play(run, random) {
      const name = freeName(run, random);
      const cluster = await orphan(run, random);
      if (random.oneIn(2)) await run.rest(random);
      create(run, { ...cluster, name, adoptOrphans: true });
      return `rename cluster ${cluster.name} to ${name}, with Orphan and adoptOrphans`;
    },
  },

  'adopt-twice': {
    weight: 2,
    async play(run, random) {
      const first = freeName(run, random);
      const second = random.other(
        CLUSTERS.filter((name) => !run.xr('stack', name) && !hasRemains(run, name)),
        first,
      );
      const cluster = await orphan(run, random);
      await run.rest(random);
      create(run, { ...cluster, name: first, adoptOrphans: true, deletionPolicy: 'Delete' });
      create(run, { ...cluster, adoptOrphans: true, deletionPolicy: 'Delete', name: second });
      return `let go of cluster ${cluster.name}, and create two clusters at once that would both adopt what it left`;
    },
  },

  'abandon-cluster': {
    weight: 1,
    async play(run, random) {
      const { name } = await orphan(run, random, () =>
        run.world.clusters.forEach((each) => (each.down = true)),
      );
      await run.rest(random, 1001);
      checkFinished(run.world, (object) => object.metadata.labels?.[COMPOSITE_LABEL] === name);
      return `every workload cluster goes down, and cluster ${name} is deleted with Orphan`;
    },
  },

  'switch-component': editing(6, ({ off }, random, { intent }) => {
    const ids = [...BUILT_IN_SWITCHES, ...listed(intent.composition).map(({ id }) => id)];
    const id = random.pick(off.length > 0 && random.oneIn(3) ? off : ids);
    return { off: off.includes(id) ? off.filter((each) => each !== id) : [...off, id] };
  }),
  'scale-proxy': { ...editing(1, ({ replicas }) => ({ replicas: 5 - replicas })), beforeUpgrade: true },
  relabel: editing(2, ({ gpu }, random) => ({ gpu: random.other(GPUS, gpu), relabelled: true })),
  'allow-namespace': editing(1, ({ closed }) => ({ closed: !closed })),
  schedule: editing(2, ({ scheduling = 'Allowed' }, random) => ({
    scheduling: random.other(['Allowed', 'Cordoned', 'Draining'], scheduling),
    forceDrain: random.oneIn(2) || undefined,
  })),
  'deletion-policy': editing(3, ({ deletionPolicy }) => ({
    deletionPolicy: deletionPolicy === 'Orphan' ? 'Delete' : 'Orphan',
  })),
  'adopt-orphans': editing(1, ({ adoptOrphans }) => ({ adoptOrphans: !adoptOrphans })),
  'cluster-typo': editing(3, ({ typo }, random) => ({
    typo: typo ? undefined : random.pick(['component', 'gateway name', 'secret', 'config'] as const),
  })),
};
