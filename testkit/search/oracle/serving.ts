// At rest, a route's states are true, and no drain, failover or change of picker is left half done.
import { connect } from '../../model/configs.ts';
import { answers, type World } from '../../model/index.ts';
import { Finding } from '../finding.ts';

const xrsOf = (world: World, kind: string) => world.store.filter((each) => each.kind === kind);

export function checkStates(world: World): void {
  for (const route of xrsOf(world, 'ModelRoute')) {
    const { name, namespace } = route.metadata;
    for (const { cluster, state, ready } of route.status?.endpoints ?? []) {
      const saysAnswered = state === 'Serving' || (ready && route.spec.readiness?.require === 'Serving');
      if (!saysAnswered && state !== 'NoServers' && state !== 'NoPicker') continue;
      const workload = connect(world, world.resourcesOf(route)[`route-${cluster}`]);
      if (answers(workload, name, namespace) !== saysAnswered)
        throw new Finding(
          `untrue state: ${state}`,
          `Route ${name} says ${state} on ${cluster}, where a request is ${saysAnswered ? 'not ' : ''}answered.`,
        );
    }
  }
}

/** For a world that has rested for longer than any drain. */
export function checkMovesEnded(world: World): void {
  for (const { metadata, spec, status } of xrsOf(world, 'ModelRoute')) {
    const states: string[] = (status.endpoints ?? []).map(({ state }: any) => state);
    const isDraining = ({ cluster }: any) =>
      xrsOf(world, 'InferenceCluster').some(
        (each) => each.metadata.name === cluster && each.spec.scheduling === 'Draining',
      );
    const serving = (status.endpoints ?? []).filter(
      (each: any) => each.state === 'Serving' && !isDraining(each),
    );
    const known = states.filter((state) => state !== 'Unknown');
    if (states.includes('Draining') || (serving.length >= spec.replicas && known.length > spec.replicas))
      throw new Finding('move never ends', `Route ${metadata.name} is left with ${states.join(', ')}.`);
  }
  for (const pool of xrsOf(world, 'ServingPool').filter(({ spec }) => !spec.endpointPickerRef)) {
    const left = (pool.status.clusters ?? []).find(
      ({ name, ready }: any) => ready && world.resourcesOf(pool)[`pool-${name}`],
    );
    if (left)
      throw new Finding(
        'picker never leaves',
        `Pool ${pool.metadata.name} has no picker, and keeps an InferencePool on ${left.name}.`,
      );
  }
}
