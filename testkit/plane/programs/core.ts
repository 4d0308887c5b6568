// Crossplane, from its own chart. No kubelet runs, so the chart's containers start here as processes, each with
// the arguments, the variables and the ServiceAccount that its Deployment gives it.
import { execFile } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { eventually } from '../eventually.ts';
import type { Client } from '../kube/client.ts';
import { kinds, type KubeObject, ref } from '../kube/objects.ts';
import { environmentOf, mountSecrets } from '../kube/pod.ts';
import { isolate } from '../system/isolate.ts';
import { isListening } from '../system/ports.ts';
import { flags, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary, moduleFile } from '../system/tools.ts';
import type { Cluster } from './cluster.ts';

export const NAMESPACE = 'crossplane-system';

export type CoreFlags = Record<string, number>;

/** The flag that the install guide gives Crossplane. */
export const GUIDE_FLAGS = { 'circuit-breaker-burst': 2000 };
/** Crossplane's own default, with which an install opens the circuit breakers. */
export const SMALL_BURST = { 'circuit-breaker-burst': 100 };

const run = promisify(execFile);
const source = (path: string) => moduleFile('crossplane-core', `cluster/${path}`);

/** Waits until Crossplane's ClusterRole, which is gathered from others, covers a resource. */
export async function untilCrossplaneMayManage(kube: Client, group: string, plural: string): Promise<void> {
  const covers = ({ apiGroups, resources }: any) => apiGroups.includes(group) && resources.includes(plural);
  await kube.waitFor(ref(kinds.ClusterRole, 'crossplane'), ({ rules }) => rules?.some(covers), 120_000);
}

async function installChart(site: Site, cluster: Cluster): Promise<void> {
  // With an election, a core that a test restarts would wait for its own lease to run out.
  const values = '--set=leaderElection=false,rbacManager.leaderElection=false';
  const chart = [source('charts/crossplane'), `--namespace=${NAMESPACE}`, '--create-namespace', values];
  await run(binary('helm'), ['install', 'crossplane', ...chart], {
    env: { KUBECONFIG: cluster.kubeconfigFile('harness'), HOME: site.stateDir },
  });
  await untilCrossplaneMayManage(cluster.kube, 'apiextensions.k8s.io', 'customresourcedefinitions');
}

/** One of the chart's Deployments, and how to run its containers. */
async function podOf(cluster: Cluster, name: string) {
  const deployment = await cluster.kube.get(ref(kinds.Deployment, name, NAMESPACE));
  const { serviceAccountName, initContainers, containers } = deployment.spec.template.spec;
  const KUBECONFIG = await cluster.serviceAccountKubeconfig(NAMESPACE, serviceAccountName);
  const launch = (container: any) => ({
    container,
    command: [binary('crossplane-core'), ...container.args] as string[],
    env: { ...environmentOf(deployment, container), KUBECONFIG },
  });
  return { deployment, init: launch(initContainers[0]), main: launch(containers[0]) };
}

/** `core init` makes the certificates and installs the CRDs. It can race those CRDs, and a kubelet would retry it. */
async function initialize(site: Site, { command, env }: { command: string[]; env: object }): Promise<void> {
  const more = {
    CRDS_PATH: source('crds'),
    WEBHOOK_CONFIGS_PATH: source('webhookconfigurations'),
    // This becomes the name in the server certificate. The plane has no Services, but can reach this name.
    WEBHOOK_SERVICE_NAME: 'localhost',
  };
  const attempt = () => run(command[0], command.slice(1), { env: { ...env, ...more } });
  const { stderr } = await eventually(attempt, 180_000, '`core init` to succeed');
  appendFileSync(join(site.logDir, 'core-init.log'), stderr);
}

async function pointWebhookAt(kube: Client, port: number): Promise<void> {
  const kind = { apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingWebhookConfiguration' };
  const usages: KubeObject = await kube.get(ref(kind, 'crossplane-no-usages'));
  const webhooks = usages.webhooks.map(({ clientConfig: { service, caBundle }, ...webhook }: any) => ({
    ...webhook,
    clientConfig: { url: `https://localhost:${port}${service.path}`, caBundle },
  }));
  await kube.patch(usages, { webhooks });
}

async function startRbacManager(site: Site, cluster: Cluster): Promise<void> {
  const { command, env } = (await podOf(cluster, 'crossplane-rbac-manager')).main;
  // It has no flag for its metrics port.
  const isolated = isolate(site, 'rbac-manager')([cluster.port]);
  await new Program(site, 'rbac-manager', () => ({ command: [...isolated, ...command], env })).start();
}

/**
 * Installs Crossplane and starts its RBAC manager. Returns core, not started yet, and the folders of the
 * server and the client certificate that Crossplane made.
 */
export async function installCrossplane(site: Site, cluster: Cluster, usual: CoreFlags = GUIDE_FLAGS) {
  await installChart(site, cluster);
  const { deployment, init, main } = await podOf(cluster, 'crossplane');
  await initialize(site, init);
  await startRbacManager(site, cluster);

  const webhookPort = site.port();
  await pointWebhookAt(cluster.kube, webhookPort);
  const root = join(site.stateDir, 'crossplane');
  await mountSecrets(cluster.kube, deployment, main.container, root);
  const tls = { server: join(root, 'tls/server'), client: join(root, 'tls/client') };

  const settings = flags({
    'xpkg-cache-dir': join(root, 'cache/xpkg'),
    'tls-server-certs-dir': tls.server,
    'tls-client-certs-dir': tls.client,
    'webhook-port': webhookPort,
    'metrics-port': site.port(),
    'health-probe-port': site.port(),
  });
  // Core finds a Function by its Service's name. A hosts file of its own stands in for the cluster's DNS.
  const hosts = join(root, 'hosts');
  writeFileSync(hosts, '127.0.0.1 localhost\n');
  const withHosts = ['unshare', '--mount', 'sh', '-c', 'mount --bind "$0" /etc/hosts && exec "$@"', hosts];
  const addHost = (name: string, address: string) => appendFileSync(hosts, `${address} ${name}\n`);

  const core = new Program<CoreFlags | void>(site, 'core', (more) => ({
    command: [...withHosts, ...main.command, ...settings, ...flags({ ...usual, ...more })],
    env: main.env,
    ready: () => isListening(webhookPort),
  }));
  return { core: Object.assign(core, { addHost }), tls };
}
