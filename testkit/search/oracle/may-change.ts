// When an owner has asked for a change to its object. Labels and annotations are the function's own business.
import { same } from '../../model/values.ts';
import { type Intent, podsOf } from '../intent.ts';
import { MISSPELT_GATEWAY } from '../render.ts';
import { httpRouteBefore, poolBehind, serves } from './backends.ts';
import type { Case, Rules } from './case.ts';

/** After the first rule, only health checks may reach a model server. */
const forwardsNoMore = ({ live }: Case) =>
  live.spec.rules
    .slice(1)
    .every(({ backendRefs, matches }: any) => !backendRefs || matches[0].method === 'HEAD');

/** By kind and field: whether the field's new value is one that was asked for. No other field may change. */
const MAY_CHANGE: Rules = {
  'ConfigMap data.value': ({ live, intent }) => live.data.value === intent.composition.value,

  'HelmRelease spec.version': ({ live, intent }) =>
    intent.composition.components.some(
      ({ id, chart }) => id === live.metadata.name && chart?.version === live.spec.version,
    ),

  'HelmRelease spec.values': ({ live, cluster }) =>
    Boolean(live.spec.values?.config?.envoyGateway?.extensionApis?.enableBackend) ===
    Boolean(cluster.frontDoor),

  'EnvoyProxy spec.provider.kubernetes.envoyDeployment.replicas': ({ live, cluster }) =>
    live.spec.provider.kubernetes.envoyDeployment.replicas === cluster.replicas,

  // An upgrade closes a load balancer that states no ranges. Its annotations, and so its address, must stay.
  'EnvoyProxy spec.provider.kubernetes.envoyService.loadBalancerSourceRanges': ({ live }) =>
    live.spec.provider.kubernetes.envoyService.loadBalancerSourceRanges?.includes('10.0.0.0/8') === true,

  // With no EnvoyProxy, the Gateway carries the source ranges.
  'Gateway spec.infrastructure': ({ live, cluster }) =>
    cluster.off.includes('gateway-proxy') === (live.spec.infrastructure !== undefined),

  'GatewayClass spec.parametersRef': ({ live, cluster }) =>
    cluster.off.includes('gateway-proxy') === (live.spec.parametersRef === undefined),

  'InferencePool spec.targetPorts.0.number': ({ live, intent, writer }) =>
    live.spec.targetPorts[0].number === intent.pools[writer.name]?.port,

  // An upgrade closes all paths but /v1.
  'HTTPRoute spec.rules.0.matches': ({ live: { metadata, spec }, intent, writer }) => {
    const [{ path, headers }] = spec.rules[0].matches;
    const asksForKey = Boolean(intent.routes[writer.name]?.keyed);
    return path.value === `/${metadata.namespace}/${metadata.name}/v1` && Boolean(headers) === asksForKey;
  },
  'HTTPRoute spec.rules.1': forwardsNoMore,
  'HTTPRoute spec.rules.2': forwardsNoMore,
  'HTTPRoute spec.rules.3': forwardsNoMore,
  'HTTPRoute spec.rules.0.filters': ({ live }) =>
    live.spec.rules[0].filters[0].urlRewrite.path.replacePrefixMatch === '/v1',

  'HTTPRoute spec.rules.0.timeouts.request': ({ live, intent, writer }) =>
    live.spec.rules[0].timeouts.request === intent.routes[writer.name]?.timeout,

  // A port that is no longer asked for may linger while routes use it.
  'Service spec.ports': ({ live, intent, writer }) =>
    live.spec.ports.some(({ port }: any) => port === intent.pools[writer.name]?.port),

  // A route follows its present pool's picker and ports. It goes to the pool in poolRef, but not from servers to none.
  'HTTPRoute spec.rules.0.backendRefs': (write) => {
    const { live, intent, history, writer, workload } = write;
    const [before, wanted] = [httpRouteBefore(write), intent.routes[writer.name]?.pool];
    const pool = poolBehind(write, live) ?? wanted;
    if (pool === poolBehind(write, before.live)) return true;
    const losesRequests = (each: Intent) =>
      serves(write, before, each) &&
      each.pools[poolBehind(write, before.live)!].gpu === undefined &&
      podsOf(each, workload, pool).servers === 0;
    return pool === wanted && !history.every(losesRequests);
  },

  'HTTPRoute spec.parentRefs.0.name': ({ live, cluster }) =>
    [cluster.gateway, MISSPELT_GATEWAY].includes(live.spec.parentRefs[0].name),
};

/** A rule for a field covers all that is under it. */
export const ruleFor = (kind: string, field: string) =>
  Object.entries(MAY_CHANGE).find(([name]) => `${kind} ${field}.`.startsWith(`${name}.`))?.[1];

/** The paths at which two versions of an object differ, outside its metadata and its status. */
export function changedFields(before: any, after: any, path = ''): string[] {
  if (same(before, after) || path === 'metadata' || path === 'status') return [];
  if (typeof before !== 'object' || typeof after !== 'object') return [path];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    changedFields(before[key], after[key], path ? `${path}.${key}` : key),
  );
}
