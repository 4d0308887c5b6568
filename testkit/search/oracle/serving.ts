// At rest, a route's states are true, and no drain, failover, or change of pool or picker is left half done.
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
  for (const route of xrsOf(world, 'ModelRoute')) {
    const { metadata, spec, status } = route;
    const states: string[] = (status.endpoints ?? []).map(({ state }: any) => state);
    const pool = xrsOf(world, 'ServingPool').find((each) => each.metadata.name === spec.poolRef.name);
    const poolOn = (cluster: string) => pool?.status?.clusters?.find(({ name }: any) => name === cluster);
    const specOf = (cluster: string) =>
      xrsOf(world, 'InferenceCluster').find((each) => each.metadata.name === cluster)?.spec;
    // A route also drains from a cluster that its new pool does not select.
    const isDraining = ({ cluster }: any) =>
      specOf(cluster)?.scheduling === 'Draining' || (pool && !poolOn(cluster));
    const serving = (status.endpoints ?? []).filter(
      (each: any) => each.state === 'Serving' && !isDraining(each),
    );
    const known = states.filter((state) => state !== 'Unknown');
    if (states.includes('Draining') || (serving.length >= spec.replicas && known.length > spec.replicas))
      throw new Finding('move never ends', `Route ${metadata.name} is left with ${states.join(', ')}.`);

    for (const { cluster, state } of status.endpoints ?? []) {
      const { scheduling, forceDrain } = specOf(cluster) ?? {};
      if (scheduling === 'Draining' && forceDrain && state !== 'Unknown' && serving.length > 0)
        throw new Finding('forced drain never ends', `Route ${metadata.name} stays on ${cluster}.`);
      const [backend] =
        world.resourcesOf(route)[`route-${cluster}`]?.spec.forProvider.manifest.spec.rules[0].backendRefs ??
        [];
      const { state: next, ready, service } = poolOn(cluster) ?? {};
      if (
        state === 'Serving' &&
        next === 'Serving' &&
        ready &&
        backend.name !== (service?.name ?? spec.poolRef.name)
      )
        throw new Finding(
          'change of pool never ends',
          `Route ${metadata.name} stays with ${backend.name} on ${cluster}.`,
        );
    }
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
