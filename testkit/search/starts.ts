// The settled states that sequences start from. Each is built once, and then forked.
import { conditionOf, released, underTest } from '../model/index.ts';
import type { Release } from '../model/release-build.ts';
import { besideAnother, type Intent, newCluster, newPool, newRoute } from './intent.ts';
import { Random } from './random.ts';
import { Run } from './run.ts';

type Edit = (intent: Intent) => void;

const east: Edit = ({ clusters }) => (clusters.east = newCluster('east', { workload: 'one' }));

const served: Edit = ({ pools, routes }) => {
  pools.vllm = newPool('vllm', 'h100');
  routes.llama = newRoute('llama', 'vllm');
};

const west: Edit = ({ clusters }) => (clusters.west = newCluster('west', { workload: 'two' }));

const podsOn =
  (workload: string): Edit =>
  ({ pods }) =>
    (pods[workload].vllm = { servers: 1, pickers: 1 });

const quickToMove: Edit = ({ routes }) =>
  Object.assign(routes.llama, { drainSeconds: 30, failoverAfterSeconds: 30 });

/** The simplest first, as a sequence shrinks towards it. Each edit comes to rest before the next. */
export const STARTS: Record<string, Edit[]> = {
  'cluster east on workload cluster one': [east],
  'cluster east on one, with pool vllm and route llama': [east, served],
  'cluster east on one by the default config, with pool vllm and route llama': [
    ({ clusters }) => (clusters.east = newCluster('east')),
    served,
  ],
  'east (h100) on one with pool vllm and route llama, and west (a100) on two with pool sglang': [
    east,
    served,
    ({ clusters, pools }) => {
      clusters.west = newCluster('west', { workload: 'two', gpu: 'a100' });
      pools.sglang = newPool('sglang', 'a100');
    },
  ],
  'east (h100) with pool vllm and route llama, and west (a100) with a Gateway of its own, both on one': [
    east,
    served,
    ({ clusters }) =>
      (clusters.west = newCluster('west', { workload: 'one', gpu: 'a100', ...besideAnother('west') })),
  ],
  'east on one with pool vllm, its pods and route llama, and west on two with no pods': [
    east,
    podsOn('one'),
    served,
    west,
  ],
  'east on one and west on two, both with pool vllm and its pods, and route llama on east, which may fail over':
    [east, podsOn('one'), podsOn('two'), served, west, quickToMove],
};

const built = new Map<string, Run>();

async function build(name: string, release: Release | undefined): Promise<Run> {
  const run = Run.empty(release ? released(release) : underTest);
  for (const edit of STARTS[name]) {
    run.edit(edit);
    await run.rest(new Random(1));
  }
  // A search from a state that does not work would pass, and prove nothing.
  const [unready] = run.world.store.filter(
    (each) => run.world.lastPass(each) && conditionOf(each, 'Ready')?.status !== 'True',
  );
  if (unready)
    throw new Error(`In "${name}", ${unready.kind} is not Ready: ${JSON.stringify(unready.status)}`);
  return run;
}

export async function start(name: string, release: Release | undefined): Promise<Run> {
  const id = `${name} ${release}`;
  if (!built.has(id)) built.set(id, await build(name, release));
  return built.get(id)!.fork();
}
