// Requests to each step, from a fleet at rest, with a secret wherever a real one has them.
import {
  apiKey,
  clone,
  composes,
  configMap,
  crdOf,
  gatewayObject,
  gateways,
  inferenceCluster,
  input,
  manifest,
  modelRoute,
  platform,
  servingPool,
  shippedInput,
  World,
} from '../../../testkit/model/index.ts';

export const SECRET = 'hunter2-do-not-print';
export const ENCODED_SECRET = Buffer.from(SECRET).toString('base64');

const secretNamed = (name: string) => ({ ...manifest('Secret', name, 'apps'), stringData: { key: SECRET } });
const secretText = (name: string) =>
  `apiVersion: v1\nkind: Secret\nmetadata: {name: ${name}, namespace: apps}\nstringData:\n  key: ${SECRET}\n`;

const world = new World();
world.providers.gateway = gateways.serving('203.0.113.10');
world.workload.put(manifest('Namespace', 'apps'), crdOf('InferencePool', 'inference.networking.k8s.io'));
world.pipelines.Platform = [
  composes({ gateway: gatewayObject(), login: secretNamed('login') }),
  input('Gate'),
];
world.pipelines.ServingStack = [
  {
    ...shippedInput('serving-stack-gateway'),
    components: [
      { name: 'envoy-gateway', values: { password: SECRET } },
      { name: 'listed', manifests: [secretNamed('listed')], celQuery: 'has(object.metadata)' },
      { name: 'text', manifests: secretText('text'), dependsOn: ['listed'] },
      { name: 'kept', manifestsFrom: { configMapRef: { name: 'kept' } } },
    ],
  },
];
world.apply(configMap('kept', { 'secret.yaml': secretText('kept') }));
const gateway = { readiness: { celQuery: 'object.status.addresses.size() > 0' } };
world.apply(
  inferenceCluster('east', { gateway, components: { 'envoy-gateway': { values: { key: SECRET } } } }),
);
for (const xr of [platform(), servingPool('vllm'), modelRoute('llama', 'vllm'), apiKey('web')])
  world.apply(xr);
await world.settle();
const key = Buffer.from(`sk-web_${SECRET}`).toString('base64');
world.patch(manifest('Secret', 'web', 'ml'), { data: { OPENAI_API_KEY: key } });
await world.settle();

function requestOf(kind: string): any {
  const xr = [...world.objects.values()].find((object) => object.kind === kind);
  const request = clone(world.lastPass(xr).request);
  const data = { kubeconfig: ENCODED_SECRET };
  for (const each of [request.observed.composite, ...Object.values(request.observed.resources)])
    each.connectionDetails = data;
  request.desired.resources.neighbour = { resource: secretNamed('neighbour') };
  return { ...request, context: { token: SECRET }, credentials: { cloud: { credentialData: { data } } } };
}

export const REQUESTS: Record<string, any> = {
  Gate: requestOf('Platform'),
  Stack: requestOf('ServingStack'),
  Cluster: requestOf('InferenceCluster'),
  Pool: requestOf('ServingPool'),
  Route: requestOf('ModelRoute'),
  ApiKey: requestOf('ApiKey'),
};
