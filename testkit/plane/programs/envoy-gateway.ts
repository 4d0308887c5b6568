// Runs the pods of Envoy Gateway's chart as its manifests describe them: the Job that makes its certificates, and
// the controller. Each has the chart's arguments, variables, volumes and ServiceAccount.
import { execFile } from 'node:child_process';
import { copyFileSync, linkSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { kinds, type KubeObject } from '../kube/objects.ts';
import { environmentOf, mountSecrets } from '../kube/pod.ts';
import { AI_GATEWAY, playAiGateway } from '../stand-ins/ai-gateway.ts';
import { containerOf, reportAvailability } from '../stand-ins/kubelet.ts';
import { Probes } from '../stand-ins/probes.ts';
import { isolate } from '../system/isolate.ts';
import { type Launch, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary } from '../system/tools.ts';
import type { Cluster } from './cluster.ts';

export const ENVOY_GATEWAY_IMAGE = 'docker.io/envoyproxy/gateway';

/** The plane builds one patch of each minor version, whose chart and controller serve for the others. */
export const toolFor = (version: string) => `envoy-gateway-${version.replace(/\.\d+$/, '')}`;

const JOB = { apiVersion: 'batch/v1', kind: 'Job' };
const PROBE_PORT = 8081;
export const XDS_PORT = 18000;

const isOurs = (owner: KubeObject) => containerOf(owner).image.startsWith(`${ENVOY_GATEWAY_IMAGE}:`);

/** The program reads /certs and writes /var/lib/eg, so each pod gets a root of its own. */
async function preparePod(
  site: Site,
  cluster: Cluster,
  owner: KubeObject,
  files: Record<string, string> = {},
) {
  const container = containerOf(owner);
  const root = mkdtempSync(join(site.stateDir, 'clusters', cluster.name, 'envoy-gateway-'));
  for (const dir of ['var/lib/eg', 'tmp']) mkdirSync(join(root, dir), { recursive: true });
  await mountSecrets(cluster.kube, owner, container, root);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }

  const { serviceAccountName } = owner.spec.template.spec;
  const kubeconfig = await cluster.serviceAccountKubeconfig(owner.metadata.namespace!, serviceAccountName);
  copyFileSync(kubeconfig, join(root, 'kubeconfig'));

  const program = realpathSync(binary(toolFor(container.image.split(':')[1])));
  try {
    linkSync(program, join(root, 'envoy-gateway'));
  } catch {
    copyFileSync(program, join(root, 'envoy-gateway')); // Another file system.
  }
  const args = [...(container.command?.slice(1) ?? []), ...(container.args ?? [])];
  return {
    command: ['unshare', `--root=${root}`, '/envoy-gateway', ...args],
    // With neither HOME nor /etc/passwd, it exits without a word.
    env: { ...environmentOf(owner, container), KUBECONFIG: '/kubeconfig', HOME: '/tmp' },
  };
}

/** Helm waits for this Job before it installs or upgrades anything else. */
async function runJob(site: Site, cluster: Cluster, job: KubeObject): Promise<void> {
  const startTime = new Date().toISOString();
  const end = (types: string[], fields: object) =>
    cluster.kube.patchStatus(job, {
      startTime,
      ...fields,
      conditions: types.map((type) => ({ type, status: 'True' })),
    });
  try {
    const { command, env } = await preparePod(site, cluster, job);
    await promisify(execFile)(command[0], command.slice(1), { env: { PATH: process.env.PATH, ...env } });
  } catch (error) {
    await end(['FailureTarget', 'Failed'], { failed: 1 });
    throw error;
  }
  await end(['SuccessCriteriaMet', 'Complete'], { succeeded: 1, completionTime: new Date().toISOString() });
}

/** The files of the controller's pod that come from the chart's ConfigMap, or that the kubelet would write. */
function filesOf(configMap: KubeObject): Record<string, string> {
  return {
    '/config/envoy-gateway.yaml': configMap.data['envoy-gateway.yaml'],
    '/etc/hosts': `127.0.0.1 localhost ${AI_GATEWAY.host}\n`,
  };
}

export type EnvoyGateway = Awaited<ReturnType<typeof hostEnvoyGateway>>;

interface Hosting {
  /** With false, the controller is called available and never started. */
  runs: boolean;
  /** False on a cluster whose Deployment controller writes the status. */
  writesStatus: boolean;
}

/** Watches a cluster for the chart's pods. */
export async function hostEnvoyGateway(site: Site, cluster: Cluster, { runs, writesStatus }: Hosting) {
  const { kube } = cluster;
  const probePort = site.port();
  const isolated = isolate(site, `eg-${probePort}`, { inside: PROBE_PORT, outside: probePort });
  const xdsSocket = join(site.stateDir, `xds-${cluster.port}.sock`);
  const relays = [
    [xdsSocket, XDS_PORT],
    [AI_GATEWAY.port, await playAiGateway(site, cluster)],
  ];
  const program = new Program<Launch>(site, `${cluster.name}-envoy-gateway`, (launch) => launch);

  let deployment: KubeObject | undefined;
  let configMap: KubeObject | undefined;
  /** What the running controller was started from. */
  let started: string | undefined;
  let probes = new Probes(probePort);

  async function restartIfNeeded(): Promise<void> {
    const [owner, config] = [deployment, configMap];
    const wanted = owner && config && JSON.stringify([owner.metadata.uid, owner.spec.template, config.data]);
    if (wanted === started && probes.alive) return;
    [started, probes] = [undefined, new Probes(probePort)];
    await program.stop();
    if (!owner || !config) return;
    const { command, env } = await preparePod(site, cluster, owner, filesOf(config));
    await program.start({ command: [...isolated([cluster.port], relays), ...command], env, restart: true });
    started = wanted;
  }

  async function sync(): Promise<void> {
    // Taken first, so that a newer Deployment is never reported on before its pod has been started.
    const owner = deployment;
    if (runs) await restartIfNeeded();
    if (started) await probes.run();
    if (owner && writesStatus) await reportAvailability(kube, owner, !runs || probes.ready);
  }

  const note = (error: Error) => site.note(`Envoy Gateway on ${cluster.name}: ${error.message}`);
  await kube.watch(JOB, (job, type) => {
    if (type === 'ADDED' && isOurs(job)) runJob(site, cluster, job).catch(note);
  });
  await kube.watch(kinds.Deployment, (object, type) => {
    if (!isOurs(object)) return;
    deployment = type === 'DELETED' ? undefined : object;
    // At once, as Helm deletes its roles next.
    if (!deployment) void program.stop();
  });
  await kube.watch(
    kinds.ConfigMap,
    (object, type) => {
      if (object.metadata.name === 'envoy-gateway-config')
        configMap = type === 'DELETED' ? undefined : object;
    },
    { labels: 'app.kubernetes.io/name=gateway-helm' },
  );

  const stopped = new AbortController();
  const loop = (async () => {
    while (!stopped.signal.aborted) {
      await sync().catch(note);
      await sleep(1000, undefined, { signal: stopped.signal }).catch(() => {});
    }
  })();
  site.defer(() => {
    stopped.abort();
    return loop;
  });

  return {
    xdsSocket,
    isRunning: () => program.running,
    isReady: () => probes.ready,
    log: () => program.log(),
  };
}
