// The XRs, Compositions and ConfigMaps that say what an Intent says.
import * as model from '../model/index.ts';
import type { Version } from '../model/versions.ts';
import {
  BUILT_IN_SWITCHES,
  type Cluster,
  type Component,
  type Composition,
  existing,
  type Intent,
  listed,
  NAMESPACE,
  type Pods,
  type Pool,
  type Route,
  type Service,
  type Tenant,
} from './intent.ts';

export const MISSPELT_GATEWAY = 'infrence';

export const misspeltSecret = (workload: string) => `${workload}-kubecnofig`;

export function manifestOf(item: string, { value, strayNamespace }: Composition): any {
  const [kind, name] = item.split(' ');
  if (kind === 'Namespace') return model.manifest(kind, name);
  if (kind === 'CustomResourceDefinition') return model.crdOf('InferencePool', 'inference.networking.k8s.io');
  if (kind !== 'ClusterRole')
    return { ...model.manifest(kind, name, 'apps'), data: kind === 'ConfigMap' ? { value } : undefined };
  const role = model.manifest(kind, name, strayNamespace ? 'apps' : undefined);
  return { ...role, apiVersion: 'rbac.authorization.k8s.io/v1', rules: [] };
}

function namesOf(ids: string[], composition: Composition): string[] {
  const own = listed(composition).filter(({ id }) => ids.includes(id));
  return [...ids.filter((id) => BUILT_IN_SWITCHES.includes(id)), ...own.map(({ name }) => name)];
}

function componentOf(
  { id, name, dependsOn, chart, items, inConfigMap }: Component,
  all: Composition,
): object {
  const common = { name, dependsOn: namesOf(dependsOn, all) };
  if (chart) return { ...model.chart(id, { ...chart, releaseName: id }), ...common };
  if (inConfigMap) return { ...common, manifestsFrom: { configMapRef: { name: id } } };
  return { ...common, manifests: items.map((item) => manifestOf(item, all)) };
}

/** The shipped Compositions for a Gateway alone, with the Intent's components and default config. */
export function compositionsOf(composition: Composition, version: Version): Record<string, model.Step[]> {
  const { typo, defaultConfig } = composition;
  const components = listed(composition).map((each) => componentOf(each, composition));
  if (typo === 'dependsOn') components.push({ name: 'gateway', dependsOn: ['bsae'] });
  const stack = {
    ...version.inputOf('serving-stack-gateway'),
    [typo === 'field' ? 'componets' : 'components']: components,
  };
  const cluster = {
    ...version.inputOf('inference-cluster-gateway'),
    defaults: { providerConfigRef: { name: defaultConfig } },
  };
  return model.clone({ 'serving-stack-gateway': [stack], 'inference-cluster-gateway': [cluster] });
}

function configMapOf({ id, items }: Component, composition: Composition): object {
  const text = items.map((item) => JSON.stringify(manifestOf(item, composition))).join('\n---\n');
  return model.configMap(id, { 'all.yaml': composition.typo === 'YAML' ? `[${text}` : text });
}

export function clusterOf(cluster: Cluster, composition: Composition): object {
  const { name, workload, typo, gateway, replicas, scheduling, deletionPolicy, adoptOrphans } = cluster;
  const off = [...namesOf(cluster.off, composition), ...(typo === 'component' ? ['promethues'] : [])];
  const secret = typo === 'secret' ? misspeltSecret(workload!) : workload;
  const spec = {
    secrets: typo === 'config' || !workload ? undefined : model.secretsOf(secret!),
    providerConfigRef: typo === 'config' ? { name: 'defualt' } : undefined,
    gateway: {
      name: typo === 'gateway name' ? MISSPELT_GATEWAY : gateway,
      className: gateway,
      replicas,
      frontDoor: cluster.frontDoor,
    },
    components: Object.fromEntries(off.map((each) => [each, { enabled: false }])),
    allowedNamespaces: cluster.closed ? ['other'] : undefined,
    forceDrain: cluster.forceDrain,
    ...{ scheduling, deletionPolicy, adoptOrphans },
  };
  return model.inferenceCluster(name, spec, { gpu: cluster.gpu });
}

const selectorOf = ({ gpu }: Tenant) => ({ clusterSelector: gpu && { matchLabels: { gpu } } });

export function poolOf(pool: Pool): object {
  const picker = pool.noPicker && { endpointPickerRef: undefined };
  const spec = { ...selectorOf(pool), targetPorts: [{ number: pool.port }], ...picker };
  return model.servingPool(pool.name, spec, NAMESPACE);
}

export function routeOf(route: Route): object {
  const { replicas, timeout, require, drainSeconds, failoverAfterSeconds } = route;
  const spec = { replicas, timeout, readiness: require && { require }, drainSeconds, failoverAfterSeconds };
  const access = route.keyed ? 'Key' : undefined;
  const canary = route.canary && { poolRef: { name: route.canary.pool }, percent: route.canary.percent };
  return model.modelRoute(
    route.name,
    route.pool,
    { ...selectorOf(route), ...spec, access, canary },
    NAMESPACE,
  );
}

function serviceOf(service: Service): object {
  const access = service.anonymous ? 'Anonymous' : undefined;
  const traffic = service.fallback && [
    { clusterSelector: { matchLabels: { gpu: service.fallback } }, fallback: true },
  ];
  return model.modelService(service.name, { ...selectorOf(service), access, traffic }, NAMESPACE);
}

export function runPods(workload: model.Workload, pool: string, { servers, pickers }: Pods): void {
  model.scale(workload, pool, servers, { namespace: NAMESPACE });
  model.startPicker(workload, pool, NAMESPACE);
  model.scale(workload, `${pool}-picker`, pickers, { namespace: NAMESPACE });
}

export function objectsOf({ composition, clusters, pools, routes, keys, services }: Intent): object[] {
  return [
    ...listed(composition).flatMap((each) => (each.inConfigMap ? configMapOf(each, composition) : [])),
    ...existing(clusters).map((cluster) => clusterOf(cluster, composition)),
    ...existing(pools).map(poolOf),
    ...existing(routes).map(routeOf),
    ...existing(services).map(serviceOf),
    ...existing(keys).map(({ name, route }) => model.apiKey(name, { routes: route && [route] }, NAMESPACE)),
  ];
}
