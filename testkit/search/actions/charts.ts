// Someone installs a chart on a workload cluster by hand, under a release name that the stack uses too.
import { ENVOY_GATEWAY_CRDS, helmReleaseOf, manifest } from '../../model/index.ts';
import { isDeleting } from '../../model/objects.ts';
import { targetOf } from '../../model/workload.ts';
import { newCluster, WORKLOADS } from '../intent.ts';
import { ANOTHER_CHART } from '../oracle/charts.ts';
import { NOT_NOW, type Random } from '../random.ts';
import type { Run } from '../run.ts';
import type { Actions } from './action.ts';
import { create, freeName } from './clusters.ts';

const values = { theirs: true };

/** Each chart at a lower and at a higher version than the stack's, and another chart under the same name. */
const RELEASES = [
  ...[{ version: '0.9.0' }, { version: '9.0.0' }, { chart: ANOTHER_CHART }].map((spec) =>
    helmReleaseOf('cache', 'cache', { values, ...spec }),
  ),
  ...[{ version: 'v1.0.0' }, { version: 'v9.0.0' }, { chart: ANOTHER_CHART }].map((spec) =>
    helmReleaseOf('envoy-gateway', 'envoy-gateway-system', { chart: 'gateway-helm', values, ...spec }),
  ),
];

function install({ world }: Run, workload: string, random: Random): string {
  // A Release that is being deleted uninstalls whatever has its name, and no function can change that.
  if (world.store.filter(isDeleting).length > 0) throw NOT_NOW;
  const cluster = world.clusters.get(workload)!;
  const release = random.pick(RELEASES.filter((each) => !cluster.get(targetOf(each))));
  const { chart, version } = release.spec;
  const crds = chart === 'gateway-helm' ? ENVOY_GATEWAY_CRDS : [];
  cluster.put(manifest('Namespace', release.metadata.namespace), ...crds, release);
  return `someone installs ${chart} ${version} by hand, as ${targetOf(release)} on ${workload}`;
}

export const CHART_ACTIONS: Actions = {
  'install-by-hand': { weight: 2, play: (run, random) => install(run, random.pick(WORKLOADS), random) },

  'create-cluster-over-chart': {
    weight: 2,
    leavesFiles: true,
    play(run, random) {
      const [name, workload] = [freeName(run, random), random.pick(WORKLOADS)];
      const installed = install(run, workload, random);
      const cluster = newCluster(name, { workload, adoptOrphans: random.oneIn(2) || undefined });
      return `${installed}, and then ${create(run, cluster)}`;
    },
  },
};
