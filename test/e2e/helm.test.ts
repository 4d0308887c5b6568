// Envoy Gateway's real chart, upgraded and installed by the steps that docs/components.md gives.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import {
  condition,
  eventually,
  isTrue,
  kinds,
  type Plane,
  ref,
  startPlane,
  type Workload,
} from '../../testkit/plane/index.ts';
import { binary, projectFile } from '../../testkit/plane/system/tools.ts';
import { addressOf, createCluster, PATIENCE, TEST_TIMEOUT } from './cluster/cluster.ts';
import { deleteWhole, MARK } from './safety/support.ts';

const CONTROLLER = ref(kinds.Deployment, 'envoy-gateway', 'envoy-gateway-system');
const GATEWAY_CRD = ref(kinds.CustomResourceDefinition, 'gateways.gateway.networking.k8s.io');
const PROXY_CRD = ref(kinds.CustomResourceDefinition, 'envoyproxies.gateway.envoyproxy.io');

let plane: Plane;

beforeAll(async () => {
  plane = await startPlane({ name: 'helm' });
}, TEST_TIMEOUT);
afterAll(() => plane?.stop());

/** The first code block of a language under a heading. */
function documented(heading: string, language: string): string {
  const section = readFileSync(projectFile('docs/components.md'), 'utf8').split(`# ${heading}\n`)[1];
  return section.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

/** Runs commands against a workload cluster, with the plane's copy of each chart in place of its address. */
async function shell(workload: Workload, commands: string): Promise<void> {
  const local = commands.replace(/oci:\S+\/(\S+) --version (\S+)/g, (_, name, version) =>
    plane.helm.pull(name, version),
  );
  expect(local).not.toContain('://');
  const env = {
    PATH: `${dirname(binary('helm'))}:${process.env.PATH}`,
    HOME: dirname(workload.kubeconfigFile('harness')),
    KUBECONFIG: workload.kubeconfigFile('harness'),
  };
  await promisify(execFile)('bash', ['-e', '-o', 'pipefail', '-c', local], { env });
}

const actionsOn = ({ name }: Workload) =>
  plane.helm.log.filter(({ workload, error }) => workload === name && !error).map(({ action }) => action);

const proxySchema = async ({ kube }: Workload): Promise<unknown> =>
  (await kube.get(PROXY_CRD)).spec.versions[0].schema;

test.concurrent(
  "after an upgrade from v1.9 to v1.10, a cluster is Schedulable before the provider's poll, and keeps its address",
  async () => {
    const workload = await plane.addWorkload('upgraded');
    const cluster = await createCluster(plane, workload, 'upgraded', {
      spec: { versions: { envoyGateway: 'v1.9.3' } },
    });
    await cluster.serve('192.0.2.1');
    const before = cluster.versions('InferenceCluster').length;
    const oldSchema = await proxySchema(workload);

    await shell(workload, documented("Upgrading a chart's CRDs", 'sh'));
    expect(await proxySchema(workload)).not.toEqual(oldSchema);
    await plane.kube.patch(cluster.xr, { spec: { versions: { envoyGateway: 'v1.10.0' } } });
    const upgraded = () =>
      cluster.versions('Release').filter(({ status }) => status?.atProvider?.version === 'v1.10.0');
    await eventually(() => upgraded().some((release) => isTrue(release, 'Ready')), PATIENCE);
    // This is how the provider left it, and how it would have stayed.
    expect(condition(upgraded()[0], 'Ready')).toMatchObject({ status: 'False', reason: 'Unavailable' });
    await cluster.settle();
    await cluster.untilServing('192.0.2.1');
    const addresses = cluster.versions('InferenceCluster').slice(before).map(addressOf);
    expect(addresses.filter((address) => address !== '192.0.2.1')).toEqual([]);

    // The new controller is at work.
    const { spec } = await workload.kube.get(CONTROLLER);
    expect(spec.template.spec.containers[0].image).toMatch(/:v1\.10\.0$/);
    await cluster.serve('192.0.2.2');
    expect(actionsOn(workload)).toEqual(['install', 'upgrade']);
    expect(await workload.forbidden()).toEqual([]);
  },
  TEST_TIMEOUT,
);

test.concurrent(
  "on a cluster that has Gateway API from another manager, the conflict is named, and the guide's way installs",
  async () => {
    const workload = await plane.addWorkload('managed');
    await shell(
      workload,
      `helm template crds oci://docker.io/envoyproxy/gateway-crds-helm --version v1.10.0 \\
         --set crds.gatewayAPI.enabled=true --set crds.gatewayAPI.channel=standard |
       kubectl apply --server-side --field-manager=cloud -f -`,
    );
    const theirs = await workload.kube.waitFor(GATEWAY_CRD, 'Established');
    const cluster = await createCluster(plane, workload, 'managed');
    await cluster.untilComponents(/conflict.*"cloud".*set the component's skipCRDs/s);

    const heading = 'A cluster that already has Gateway API';
    await shell(workload, documented(heading, 'sh'));
    await plane.kube.patch(cluster.xr, parse(documented(heading, 'yaml')));
    await cluster.serve('192.0.2.3');

    expect(actionsOn(workload)).toEqual(['install']);
    const { metadata } = await workload.kube.get(GATEWAY_CRD);
    expect(metadata.generation).toBe(theirs.metadata.generation);
    expect(metadata.annotations).toEqual(theirs.metadata.annotations);
  },
  TEST_TIMEOUT,
);

test.concurrent(
  'a Helm release that was installed by hand is left alone, and is adopted only on request, at its own version',
  async () => {
    const workload = await plane.addWorkload('by-hand');
    await shell(
      workload,
      `for name in cert-manager lws; do
         helm install $name oci://example.com/cert-manager --version v1.21.1 -n $name --create-namespace --set password=hunter2
       done`,
    );
    const revisions = async () => {
      const secrets = await workload.kube.list(kinds.Secret, {
        labels: 'owner=helm,name in (cert-manager,lws)',
      });
      return secrets.map(({ metadata }) => `${metadata.name} ${metadata.resourceVersion}`);
    };
    const theirs = await revisions();
    expect(theirs).toHaveLength(2);
    // Their release named lws is of another chart.
    const extraComponents = ['cert-manager', 'lws'].map((name) => ({
      name,
      chart: name,
      repository: 'https://charts.example.com',
      version: 'v1.17.1',
    }));
    const gatewayParts = ['envoy-gateway', 'gateway-proxy', 'gateway-class'];
    const off = (...names: string[]) => Object.fromEntries(names.map((name) => [name, { enabled: false }]));
    const spec = { extraComponents, components: off(...gatewayParts) };

    const first = await createCluster(plane, workload, 'by-hand', { spec });
    await first.untilComponents(
      /cert-manager is Blocked: it exists already.*switch the component off.*set adoptOrphans.*lws is Blocked/,
    );
    await deleteWhole(plane, first.xr);
    expect([await revisions(), actionsOn(workload)]).toEqual([theirs, []]);

    const second = await createCluster(plane, workload, 'adopter', {
      spec: { ...spec, adoptOrphans: true, deletionPolicy: 'Orphan' },
    });
    await second.untilComponents(/lws is Blocked: it holds another chart than lws/);
    const claim = ref(kinds.ConfigMap, 'helm-release.cert-manager.cert-manager', 'default');
    const marked = await workload.kube.waitFor(
      claim,
      ({ metadata }) => metadata.annotations?.[MARK],
      PATIENCE,
    );
    expect(marked.data).toEqual({ version: 'v1.21.1' });
    // The stack's values replace theirs.
    await eventually(() => expect(actionsOn(workload)).toEqual(['upgrade']), PATIENCE);
    const controller = await workload.kube.get(ref(kinds.Deployment, 'cert-manager', 'cert-manager'));
    expect(controller.spec.template.metadata.annotations.version).toBe('v1.21.1');

    // Letting go of the chart gives up its mark.
    await plane.kube.patch(second.xr, { spec: { components: off('cert-manager') } });
    await workload.kube.waitFor(claim, ({ metadata }) => !metadata.annotations?.[MARK], PATIENCE);
    await deleteWhole(plane, second.xr);
    expect(actionsOn(workload)).toEqual(['upgrade']);
    // Helm keeps a release's values in a Secret, which nothing on the control plane may have read.
    const stored = JSON.stringify([first.changes(), second.changes()]);
    expect(stored).not.toMatch(/hunter2|sh\.helm\.release/);
  },
  TEST_TIMEOUT,
);
