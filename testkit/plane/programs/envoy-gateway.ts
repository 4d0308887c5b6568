import { randomUUID } from 'node:crypto';
import {
  copyFileSync,
  cpSync,
  linkSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { base64, kinds, ref } from '../kube/objects.ts';
import { isolate } from '../system/isolate.ts';
import { Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary, moduleFile } from '../system/tools.ts';
import type { Cluster } from './cluster.ts';

/** What we take from gateway-helm's `config.envoyGateway`. */
export interface EnvoyGatewayValues {
  extensionApis?: object;
  extensionManager?: object;
}

const NAMESPACE = 'envoy-gateway-system';

function configuration({ extensionApis, extensionManager }: EnvoyGatewayValues): string {
  return stringify({
    apiVersion: 'gateway.envoyproxy.io/v1alpha1',
    kind: 'EnvoyGateway',
    gateway: { controllerName: 'gateway.envoyproxy.io/gatewayclass-controller' },
    provider: {
      type: 'Kubernetes',
      kubernetes: { leaderElection: { disable: true }, proxyTopologyInjector: { disabled: true } },
    },
    extensionApis,
    // No extension server runs, and nothing else listens in the controller's network namespace.
    extensionManager: extensionManager && {
      ...extensionManager,
      failOpen: true,
      service: { ip: { address: '127.0.0.1', port: 1063 } },
    },
  });
}

/** The controller reads /certs and writes /var/lib/eg, so it gets a root of its own. */
function prepareRoot(site: Site, cluster: Cluster): string {
  const root = join(site.stateDir, 'clusters', cluster.name, 'envoy-gateway');
  for (const dir of ['var/lib/eg', 'tmp']) mkdirSync(join(root, dir), { recursive: true });
  cpSync(site.tlsDir, join(root, 'certs'), { recursive: true });
  copyFileSync(cluster.kubeconfigFile('envoy-gateway'), join(root, 'kubeconfig'));
  const program = realpathSync(binary('envoy-gateway-v1.8'));
  try {
    linkSync(program, join(root, 'envoy-gateway'));
  } catch {
    copyFileSync(program, join(root, 'envoy-gateway')); // Another file system.
  }
  return root;
}

/** What the chart installs beside the controller. */
async function installChart(site: Site, cluster: Cluster): Promise<void> {
  await cluster.installCrds(moduleFile('envoy-gateway-v1.8', 'charts/gateway-helm/charts/crds/crds'));
  await cluster.kube.apply(ref(kinds.Namespace, NAMESPACE));
  const files = ['ca.crt', 'tls.crt', 'tls.key'];
  const data = Object.fromEntries(files.map((file) => [file, base64(readFileSync(join(site.tlsDir, file)))]));
  for (const name of ['envoy', 'envoy-gateway']) {
    await cluster.kube.apply({ ...ref(kinds.Secret, name, NAMESPACE), type: 'kubernetes.io/tls', data });
  }
  const hmac = ref(kinds.Secret, 'envoy-oidc-hmac', NAMESPACE);
  await cluster.kube.apply({ ...hmac, data: { 'hmac-secret': base64(randomUUID()) } });
}

/** One cluster's Envoy Gateway controller, which runs while anything has it installed. */
export function defineEnvoyGateway(site: Site, cluster: Cluster, runs: boolean) {
  const root = prepareRoot(site, cluster);
  const isolated = isolate(site, 'envoy-gateway')([cluster.port]);
  const program = new Program(site, `${cluster.name}-envoy-gateway`, () => ({
    command: [...isolated, 'unshare', `--root=${root}`, '/envoy-gateway', 'server', '-c', '/config.yaml'],
    // With neither HOME nor /etc/passwd, it exits without a word.
    env: { KUBECONFIG: '/kubeconfig', HOME: '/tmp' },
    restart: true,
  }));

  const installs = new Map<string, EnvoyGatewayValues>();
  let chartInstalled = false;
  let active: string | undefined;
  async function converge(): Promise<void> {
    const wanted = installs.size > 0 ? configuration(Object.assign({}, ...installs.values())) : undefined;
    if (wanted === active) return;
    if (wanted) {
      if (!chartInstalled) await installChart(site, cluster);
      chartInstalled = true;
      writeFileSync(join(root, 'config.yaml'), wanted);
      if (runs) await program.start();
    } else {
      await program.stop();
    }
    active = wanted;
  }
  // One change at a time, as many Releases may share the controller.
  let queue = Promise.resolve();
  const enqueue = () => (queue = queue.then(converge, converge));

  return {
    /** The Helm stand-in calls this. So can a test in which someone else owns Envoy Gateway. */
    install(owner: string, values: EnvoyGatewayValues = {}): Promise<void> {
      installs.set(owner, values);
      return enqueue();
    },
    /** The CRDs stay, as they do with Helm. */
    uninstall(owner: string): Promise<void> {
      installs.delete(owner);
      return enqueue();
    },
    isRunning: () => program.running,
    log: () => program.log(),
  };
}
