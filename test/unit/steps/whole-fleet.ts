import {
  crdOf,
  gateways,
  inferenceCluster,
  modelRoute,
  scale,
  secretsOf,
  servingPool,
  World,
} from '../../../testkit/model/index.ts';
import { REQUIRE_SERVING } from './fleet.ts';

const POLICY_KINDS = ['Security', 'ClientTraffic', 'BackendTraffic', 'EnvoyExtension', 'EnvoyPatch'];

export const TENANT_NAMESPACE = {
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'ml', labels: { 'servingstack.fn.crossplane.io/tenant': 'true' } },
};

/**
 * The route llama on the cluster east, with all four XRs running. In fleet.ts, a cluster keeps the status that it is given.
 * `gatewayStatus` holds what Envoy Gateway reports on each cluster.
 */
export async function wholeFleet(clusterSpec: object = {}, routeSpec: object = {}, world = new World()) {
  const gatewayStatus: Record<string, any> = {};
  world.providers.gateway = ({ metadata }: any) => gatewayStatus[metadata.name.split('-')[0]];

  function join(name: string, address: string, spec: object = {}) {
    gatewayStatus[name] = gateways.serving(address);
    const workload = world.addCluster(name);
    workload.put(...POLICY_KINDS.map((kind) => crdOf(`${kind}Policy`, 'gateway.envoyproxy.io')));
    scale(workload, 'vllm', 1);
    workload.put(TENANT_NAMESPACE);
    return { workload, cluster: world.apply(inferenceCluster(name, { secrets: secretsOf(name), ...spec })) };
  }
  async function wait(seconds: number, step = 60) {
    await world.settle();
    for (let passed = 0; passed < seconds; passed += step) await world.settle(step);
  }

  const east = join('east', '203.0.113.10', clusterSpec);
  const pool = world.apply(servingPool('vllm', { endpointPickerRef: undefined }));
  const route = world.apply(modelRoute('llama', 'vllm', { ...REQUIRE_SERVING, ...routeSpec }));
  await wait(60);
  return { ...east, world, pool, route, gatewayStatus, join, wait };
}
