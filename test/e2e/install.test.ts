// docs/install.md, from the Dockerfile to a route's endpoint and back. Each test starts where the last one ended.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import {
  condition,
  eventually,
  INFERENCE_POOL_CRD,
  kinds,
  type KubeObject,
  readManifests,
  ref,
  type Workload,
} from '../../testkit/plane/index.ts';
import { buildToday, type PackagePlane, startPackagePlane } from '../../testkit/plane/install/index.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';
import { PATIENCE, TEST_TIMEOUT, until } from './fleet/expect.ts';
import { modelRoute, servingPool } from './fleet/manifests.ts';
import { COMPOSED_KINDS, XR_KINDS } from './packages/kinds.ts';

const ADDRESS = '203.0.113.1';
const cluster = ref(kinds.InferenceCluster, 'gpu-east');
const pool = servingPool('default', 'gpus');
const route = modelRoute(pool, 'llama');

let plane: PackagePlane;
let workload: Workload;
let printed: string;

beforeAll(async () => {
  const build = await buildToday();
  plane = await startPackagePlane({ name: 'install' });
  [printed, workload] = await Promise.all([
    // The guide's manifests must name this version, or nothing can be pulled.
    plane.push(build, `v${JSON.parse(readFileSync(projectFile('package.json'), 'utf8')).version}`),
    plane.addWorkload('workload', { namespace: false }),
  ]);
}, TEST_TIMEOUT);
afterAll(() => plane?.stop());

const step = (name: string, run: () => Promise<void>) => test(name, run, TEST_TIMEOUT);

async function apply(manifests: KubeObject[], ...flags: string[]): Promise<string> {
  plane.guide.write('applied.yaml', manifests.map((each) => stringify(each)).join('---\n'));
  return plane.guide.shell(`kubectl apply --filename applied.yaml ${flags.join(' ')}`);
}

step('the package manager installs the Configuration and its Function from a private registry', async () => {
  const { guide, kube } = plane;
  await guide.run('install.md#Private registries');
  await apply(guide.manifests('install.md#Private registries'));
  // The providers' packages cannot be pulled. The plane runs both providers already.
  await apply(guide.manifests('install.md#Install').filter(({ kind }) => kind !== 'Provider'));
  await guide.run('install.md#Install');

  const name = 'acme-function-serving-stack';
  expect(printed).toContain(`call the Function ${name}`);
  await kube.waitFor(ref(kinds.Function, name), 'Healthy', PATIENCE);
  const [pod] = plane.kubelet.running();
  expect(pod.name).toContain(name);
  for (const xrd of await kube.list(kinds.CompositeResourceDefinition)) {
    await kube.waitFor(xrd, 'Established', PATIENCE);
  }
});

step('a Configuration is refused if it asks for a later Crossplane', async () => {
  const [meta] = readManifests('package/configuration/crossplane.yaml');
  const image = `${plane.registry.repository}/later:v1.0.0`;
  plane.guide.write('later.yaml', stringify({ ...meta, spec: { crossplane: { version: '>=v2.99.0' } } }));
  await plane.guide.shell(`
    mkdir later && mv later.yaml later/crossplane.yaml && cd later
    crossplane xpkg build --package-file later.xpkg
    crossplane xpkg push --package-files later.xpkg ${image}`);
  const later = await plane.kube.apply({ ...ref(kinds.Configuration, 'later'), spec: { package: image } });
  await until(plane.kube, later, (object) =>
    expect(condition(object, 'Healthy')).toMatchObject({
      status: 'False',
      message: expect.stringContaining('not compatible with Crossplane version (v2.4.3)'),
    }),
  );
  await plane.kube.delete(later);
});

step("the API server takes the guide's other manifests", async () => {
  const sections = ['Install', 'The Function alone', 'Activation policies'];
  const manifests = sections.flatMap((section) => plane.guide.manifests(`install.md#${section}`));
  const accepted = await apply(manifests, '--dry-run=server', '--validate=strict');
  expect(accepted.trim().split('\n')).toHaveLength(manifests.length);
});

step('a cluster with the full stack becomes Schedulable, with its address', async () => {
  const { guide, kube } = plane;
  guide.write('workload.kubeconfig', workload.kubeconfig('provider'));
  guide.write('manifests.yaml', readFileSync(INFERENCE_POOL_CRD, 'utf8'));
  await guide.run('install.md#A first cluster');
  await guide.run('install.md#The full stack');
  // If Crossplane cannot call the function, the cause shows here.
  await kube.waitFor(cluster, 'Synced', 120_000);

  await workload.cloud.service({}, PATIENCE);
  await workload.cloud.setAddress(ADDRESS);
  const { status } = await kube.waitFor(cluster, 'Schedulable', PATIENCE);
  expect(status.gateway.address).toBe(ADDRESS);
});

step('a route gets its endpoint', async () => {
  await apply([pool, route]);
  const { status } = await plane.kube.waitFor(route, 'Ready', PATIENCE);
  const url = `http://${ADDRESS}/default/llama/v1`;
  expect(status.endpoints).toMatchObject([{ cluster: 'gpu-east', url, ready: true }]);
  expect(await workload.kube.list(kinds.HTTPRoute)).toHaveLength(1);
});

step('the route, the pool and the cluster are deleted', async () => {
  for (const xr of [route, pool, cluster]) await plane.kube.delete(xr);
  for (const kind of [...COMPOSED_KINDS, ...XR_KINDS]) {
    const names = async () => (await plane.kube.list(kind)).map(({ metadata }) => metadata.name);
    await eventually(async () => expect(await names()).toEqual([]), PATIENCE, `each ${kind.kind} to go`);
  }
  for (const kind of [kinds.HTTPRoute, kinds.InferencePool, kinds.Gateway, kinds.GatewayClass]) {
    expect(await workload.kube.list(kind)).toEqual([]);
  }
});

step('nothing was forbidden, on either cluster', async () => {
  expect(await plane.forbidden()).toEqual([]);
  expect(await workload.forbidden()).toEqual([]);
  const logs = readdirSync(plane.logDir).filter((file) => !file.endsWith('-audit.log'));
  const complaints = logs.flatMap((file) =>
    readFileSync(join(plane.logDir, file), 'utf8')
      .split('\n')
      .filter((line) => /forbidden/i.test(line))
      .map((line) => `${file}: ${line}`),
  );
  expect(logs).toEqual(expect.arrayContaining(['core.log', 'provider.log', 'rbac-manager.log']));
  expect(complaints).toEqual([]);

  // The check can fail: this is how a missing right would show.
  const kubeconfig = await plane.serviceAccountKubeconfig('crossplane-system', 'crossplane');
  await expect(plane.guide.shell(`kubectl --kubeconfig ${kubeconfig} get nodes`)).rejects.toThrow(
    'forbidden',
  );
  await eventually(async () =>
    expect(await plane.forbidden()).toMatchObject([{ user: 'core', resource: 'nodes' }]),
  );
});
