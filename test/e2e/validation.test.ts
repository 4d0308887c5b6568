// What the API server refuses before a step sees it. It reads an XRD's schema as it does a CRD's.
import { XR_KINDS, xrd } from '../../scripts/generate/xrds.ts';
import {
  apiKey,
  inferenceCluster,
  modelRoute,
  modelService,
  servingPool,
  servingStack,
} from '../../testkit/model/samples.ts';
import { type Client, eventually, kinds, ref } from '../../testkit/plane/index.ts';
import { defineCluster } from '../../testkit/plane/programs/cluster.ts';
import { startEtcd } from '../../testkit/plane/programs/etcd.ts';
import { openSite, type Site } from '../../testkit/plane/system/site.ts';
import { refusedFirst } from './validation/refused-first.ts';

let site: Site;
let kube: Client;

beforeAll(async () => {
  site = await openSite('validation');
  const cluster = defineCluster(site, await startEtcd(site), 'control');
  await cluster.apiServer.start();
  kube = cluster.kube;
  for (const { metadata, spec } of XR_KINDS.map<any>(xrd)) {
    const versions = spec.versions.map(({ name, schema }: any) => {
      // Crossplane adds this to every XRD's schema.
      schema.openAPIV3Schema.properties.metadata = {
        type: 'object',
        properties: { name: { type: 'string', maxLength: 63 } },
      };
      return { name, schema, served: true, storage: true };
    });
    const { group, scope, names } = spec;
    const crd = { ...kinds.CustomResourceDefinition, metadata, spec: { group, scope, names, versions } };
    await kube.waitFor(await kube.apply(crd), 'Established', 120_000);
  }
});
afterAll(() => site?.close());

const pool = (spec: object) => servingPool('a', spec, 'default');
const route = (spec: object) => modelRoute('a', 'a', spec, 'default');
const service = (spec: object) => modelService('a', spec, 'default');
const expression = (operator: string, values?: string[]) => ({
  clusterSelector: { matchExpressions: [{ key: 'gpu', operator, values }] },
});

test.each([
  pool({ clusterSelector: { matchLabels: { 'example.com/tier': 'a' } } }),
  pool({ endpointPickerRef: { kind: 'Picker', name: 'a' } }),
  pool({ endpointPickerRef: undefined }),
  pool({ selector: { matchLabels: { [`${'p'.repeat(253)}/${'n'.repeat(63)}`]: 'a' } } }),
  route({ readiness: { require: 'Serving' }, drainSeconds: 0, failoverAfterSeconds: 60 }),
  route(expression('In', ['h100'])),
  route(expression('Exists')),
  service({ traffic: [{ ...expression('In', ['h100']), weight: 3 }, { fallback: true }] }),
  apiKey('a', {}, 'default'),
  servingStack(),
  inferenceCluster('a'),
])('a good $kind is taken', async (xr: any) => {
  expect((await kube.apply(xr)).spec).toEqual(xr.spec);
});

test.each<[string, any]>([
  ['set values for In and NotIn', route(expression('In'))],
  ['set values for In and NotIn', pool(expression('Exists', ['h100']))],
  [
    'the keys of clusterSelector.matchLabels',
    route({ clusterSelector: { matchLabels: { 'not a key': 'a' } } }),
  ],
  ['the keys of selector.matchLabels', pool({ selector: { matchLabels: { 'a/b/c': 'a' } } })],
  ['a name of at most 63', pool({ selector: { matchLabels: { ['n'.repeat(64)]: 'a' } } })],
  [
    'the keys of selector.matchLabels',
    pool({ selector: { matchLabels: { [`${'p'.repeat(254)}/n`]: 'a' } } }),
  ],
  [
    'each key must have a name of at most 63',
    route({ clusterSelector: { matchExpressions: [{ key: 'n'.repeat(64), operator: 'Exists' }] } }),
  ],
  ['list each of targetPorts once', pool({ targetPorts: [{ number: 80 }, { number: 80 }] })],
  ['set endpointPickerRef.port', pool({ endpointPickerRef: { name: 'a' } })],
  ['spec.endpointPickerRef.name', pool({ endpointPickerRef: { name: 'infra/picker', port: { number: 1 } } })],
  ['spec.paths[0]', route({ paths: ['/v1/../metrics'] })],
  ['must not hold "ai-eg-mcp-"', modelRoute('ai-eg-mcp-main-a', 'a', {}, 'default')],
  ['must not hold "ai-eg-mcp-"', servingPool('my-ai-eg-mcp-brf-a', {}, 'default')],
  ['in traffic[].clusterSelector, set values', service({ traffic: [expression('In')] })],
  [
    'the keys of routeSelector.matchLabels',
    service({ routeSelector: { matchLabels: { 'not a key': 'a' } } }),
  ],
  ['spec.canary.percent', route({ canary: { poolRef: { name: 'b' }, percent: 101 } })],
  ['spec.routes', apiKey('a', { routes: [] }, 'default')],
  ['spec.routes[0]', apiKey('a', { routes: ['*'] }, 'default')],
  ['set serviceRef or sha256', apiKey('a', { serviceRef: { name: 'a' }, sha256: '0'.repeat(64) }, 'default')],
  ['spec.timeout', route({ timeout: 'soon' })],
  ['set secrets or providerConfigRef, not both', servingStack({ providerConfigRef: { name: 'a' } })],
  ['spec.scheduling', inferenceCluster('a', { scheduling: 'Off' })],
])('refused: %s', async (message, xr) => {
  await expect(kube.apply(xr)).rejects.toThrow(message);
});

test('a pool that was stored before its values were refused can still be updated, as Crossplane must', async () => {
  const name = 'servingpools.inference.fn.crossplane.io';
  const { spec } = await kube.get(ref(kinds.CustomResourceDefinition, name));
  const install = (versions: object[]) =>
    kube.apply({ ...ref(kinds.CustomResourceDefinition, name), spec: { ...spec, versions } });
  const bad = { endpointPickerRef: { name: 'infra/picker', port: { number: 9002 } } };
  const stored = servingPool('ai-eg-mcp-stored', bad, 'default');

  const anything = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  await install([{ ...spec.versions[0], schema: { openAPIV3Schema: anything } }]);
  await eventually(() => kube.apply(stored), 60_000);
  await install(spec.versions);
  await eventually(() => expect(kube.apply(pool(bad), { dryRun: true })).rejects.toThrow('422'), 60_000);
  expect((await kube.patch(stored, { spec: { pollSeconds: 5 } })).spec).toMatchObject({
    ...bad,
    pollSeconds: 5,
  });
});

describe('pools and routes with values at and beyond every bound', () => refusedFirst(() => kube));
