// When an owner has asked for a change to its object. Labels and annotations are the function's own business.
import { same } from '../../model/values.ts';
import { MISSPELT_GATEWAY } from '../render.ts';
import type { Rules } from './case.ts';

/** By kind and field: whether the field's new value is one that was asked for. No other field may change. */
export const MAY_CHANGE: Rules = {
  'ConfigMap data.value': ({ live, intent }) => live.data.value === intent.composition.value,

  'HelmRelease spec.version': ({ live, intent }) =>
    intent.composition.components.some(
      ({ id, chart }) => id === live.metadata.name && chart?.version === live.spec.version,
    ),

  'EnvoyProxy spec.provider.kubernetes.envoyDeployment.replicas': ({ live, cluster }) =>
    live.spec.provider.kubernetes.envoyDeployment.replicas === cluster.replicas,

  'GatewayClass spec.parametersRef': ({ live, cluster }) =>
    cluster.off.includes('gateway-proxy') === (live.spec.parametersRef === undefined),

  'InferencePool spec.targetPorts.0.number': ({ live, intent, writer }) =>
    live.spec.targetPorts[0].number === intent.pools[writer.name]?.port,

  'HTTPRoute spec.rules.0.timeouts.request': ({ live, intent, writer }) =>
    live.spec.rules[0].timeouts.request === intent.routes[writer.name]?.timeout,

  'HTTPRoute spec.rules.0.backendRefs.0.name': ({ live, intent, writer }) =>
    live.spec.rules[0].backendRefs[0].name === intent.routes[writer.name]?.pool,

  'HTTPRoute spec.parentRefs.0.name': ({ live, cluster }) =>
    [cluster.gateway, MISSPELT_GATEWAY].includes(live.spec.parentRefs[0].name),
};

/** The paths at which two versions of an object differ, outside its metadata and its status. */
export function changedFields(before: any, after: any, path = ''): string[] {
  if (same(before, after) || path === 'metadata' || path === 'status') return [];
  if (typeof before !== 'object' || typeof after !== 'object') return [path];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    changedFields(before[key], after[key], path ? `${path}.${key}` : key),
  );
}
