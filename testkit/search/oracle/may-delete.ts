// When an owner has asked for its object to be deleted.
import { type Cluster, existing, type Intent, ITEMS, podsOf, type Tenant } from '../intent.ts';
import { httpRouteBefore, poolBehind, serves } from './backends.ts';
import type { Case, Rules } from './case.ts';
import { type Writer, xrOf } from './owners.ts';

/** The id of the component that installs an object: null if none does now, and undefined if none ever could. */
function componentOf({ kind, metadata: { name } }: any, { composition }: Intent): string | null | undefined {
  if (kind === 'Gateway' || kind === 'GatewayClass') return 'gateway';
  if (kind === 'EnvoyProxy') return 'gateway-proxy';
  // A chart's namespace is left out, as the one that it is installed in wins.
  if (kind === 'HelmRelease') return name;
  if (!ITEMS.includes(`${kind} ${name}`)) return undefined;
  return composition.components.find(({ items }) => items.includes(`${kind} ${name}`))?.id ?? null;
}

/** Whether users know of this object. The function may do as it likes with helper objects of its own. */
export const isUsers = (live: any, intent: Intent) =>
  ['HTTPRoute', 'InferencePool', 'Service'].includes(live.kind)
    ? !live.metadata.name.endsWith('.lists')
    : componentOf(live, intent) !== undefined;

export function isUninstalled(live: any, intent: Intent, cluster: Cluster): boolean {
  const component = componentOf(live, intent);
  return component === null || cluster.off.includes(component ?? '');
}

/** Whether the cluster's stack asks for this object. */
export function installs(live: any, intent: Intent, cluster: Cluster): boolean {
  const isNamedByGateway = ['Gateway', 'GatewayClass', 'EnvoyProxy'].includes(live.kind);
  if (isNamedByGateway && live.metadata.name !== cluster.gateway) return false;
  return componentOf(live, intent) !== undefined && !isUninstalled(live, intent, cluster);
}

const selects = ({ gpu }: Tenant, cluster: Cluster) => gpu === undefined || gpu === cluster.gpu;

/** A selector that has been edited to match no cluster is a typo, and evicts nothing. */
function evicts(tenant: Tenant, { intent, cluster }: Pick<Case, 'intent' | 'cluster'>): boolean {
  if (selects(tenant, cluster)) return false;
  return cluster.relabelled || existing(intent.clusters).some((each) => selects(tenant, each));
}

/** An HTTPRoute that is asked to leave may lose its backend a moment before it goes. An orphaned one is no route's any more. */
function isMeantToStay(route: Writer, intent: Intent): boolean {
  const [asked, cluster] = [intent.routes[route.name], intent.clusters[route.cluster]];
  return !asked.deleted && !(cluster && (cluster.deleted || evicts(asked, { intent, cluster })));
}

const routeOf = ({ live, writer, intent }: Case) =>
  writer.role === 'route' && live.kind === 'HTTPRoute' ? intent.routes[writer.name] : undefined;

/** The route's HTTPRoutes, this one among them. */
const replicasOf = ({ writer, owned }: Case) =>
  owned('HTTPRoute').filter(({ owner }) => owner.name === writer.name);

/** Whether this HTTPRoute has pods behind it, and no other of its route has. States lag, so any recent Intent counts. */
function isLastToServe(write: Case): boolean {
  const { writer, workload, history } = write;
  const others = replicasOf(write).filter((each) => each.workload !== workload);
  const isReplaced = (intent: Intent) =>
    others.some((each) =>
      [
        intent.routes[writer.name]?.pool,
        intent.routes[writer.name]?.canary?.pool ?? '',
        poolBehind(write, each.live) ?? '',
      ].some((pool) => podsOf(intent, each.workload, pool).servers > 0),
    );
  return (
    history.every((intent) => serves(write, httpRouteBefore(write), intent)) && !history.some(isReplaced)
  );
}

export const MAY_DELETE: Rules = {
  'its cluster was deleted, and not under Orphan': ({ cluster }) => cluster.deleted === 'Delete',

  'its pool, its route or its service was deleted': ({ writer, intent }) =>
    writer.role !== 'stack' && xrOf(intent, writer)?.deleted,

  // A new Composition reaches a ServingStack at once, and a new spec only through its InferenceCluster.
  'its component is off, or no component lists it': ({ writer, live, cluster, history }) =>
    writer.role === 'stack' && history.some((other) => isUninstalled(live, other, cluster)),

  'the cluster no longer allows the namespace': ({ writer, cluster }) =>
    writer.role !== 'stack' && cluster.closed,

  'the cluster is no front door': ({ writer, cluster }) => writer.role === 'service' && !cluster.frontDoor,

  "the route whose model a service's HTTPRoute forwards was deleted": ({ writer, live, intent }) =>
    writer.role === 'service' &&
    intent.routes[/\.(\w+)-\w+\.model$/.exec(live.metadata.name)?.[1] ?? '']?.deleted,

  'its selector no longer matches the cluster': (write) => {
    const tenant = write.writer.role !== 'stack' && (xrOf(write.intent, write.writer) as Tenant);
    return tenant && evicts(tenant, write);
  },

  "the route's pool does not belong on the cluster": (write) => {
    const { intent, cluster, owned } = write;
    const pool = intent.pools[routeOf(write)?.pool ?? ''];
    if (!pool || pool.deleted || selects(pool, cluster)) return false;
    const objects = [...owned('InferencePool'), ...owned('Service')].filter(({ abandoned }) => !abandoned);
    return (
      evicts(pool, write) ||
      !objects.some(({ owner }) => owner.name === pool.name && owner.cluster === cluster.name)
    );
  },

  'the pool has no picker, and none of its routes uses this InferencePool': ({
    live,
    writer,
    workload,
    intent,
    history,
    owned,
  }) =>
    live.kind === 'InferencePool' &&
    intent.pools[writer.name]?.noPicker &&
    !owned('HTTPRoute').some((route) => {
      const [backend] = route.live.spec.rules[0].backendRefs;
      const stays =
        !route.abandoned &&
        history.every((each) => each.routes[route.owner.name] && isMeantToStay(route.owner, each));
      return route.workload === workload && backend.name === writer.name && stays;
    }),

  'the route needs a key, and the cluster has no script to check one': (write) =>
    routeOf(write)?.keyed &&
    !write.owned('EnvoyExtensionPolicy').some(({ owner }) => owner.cluster === write.cluster.name),

  'the cluster is draining, and the route loses nothing that serves': (write) =>
    routeOf(write) && write.cluster.scheduling === 'Draining' && !isLastToServe(write),

  'the route has more replicas than it asks for, as after a failover, and loses nothing that serves': (
    write,
  ) => {
    const route = routeOf(write);
    if (!route) return false;
    const earlier = write.history.slice(0, write.history.indexOf(write.intent));
    const lowered = earlier.some(({ routes }) => routes[route.name]?.replicas > route.replicas);
    return (lowered || replicasOf(write).length > route.replicas) && !isLastToServe(write);
  },
};
