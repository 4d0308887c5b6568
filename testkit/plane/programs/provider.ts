import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { parse } from 'yaml';
import { base64 } from '../kube/objects.ts';
import { isolate } from '../system/isolate.ts';
import { flags, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary, moduleFile } from '../system/tools.ts';
import type { Cluster } from './cluster.ts';
import { registerProvider } from './rights.ts';

export interface ProviderOptions {
  version?: 'v1.3.1' | 'v1.2.1';
  /** The alpha flag --enable-watches. */
  watches?: boolean;
}

const TOOLS = { 'v1.3.1': 'provider-kubernetes', 'v1.2.1': 'provider-kubernetes-old' };

/** A relay accepts connections whether or not the provider is behind it, so only a handshake tells. */
function shakesHands(port: number, ca: Buffer): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host: '127.0.0.1', port, ca }, () => {
      socket.end();
      resolve(true);
    }).on('error', () => resolve(false));
  });
}

/** Copies a version's CRDs, with their conversion webhook pointed at a port. */
function stageCrds(site: Site, tool: string, port: number): string {
  const source = moduleFile(tool, 'package/crds');
  const staged = join(site.stateDir, tool);
  mkdirSync(staged, { recursive: true });
  for (const file of readdirSync(source)) {
    const crd = parse(readFileSync(join(source, file), 'utf8'));
    const webhook = crd.spec.conversion?.webhook;
    if (webhook)
      webhook.clientConfig = { url: `https://127.0.0.1:${port}/convert`, caBundle: base64(site.ca) };
    writeFileSync(join(staged, `${file}.json`), JSON.stringify(crd));
  }
  return staged;
}

/** provider-kubernetes, not started yet. */
export function defineProvider(site: Site, cluster: Cluster, initial: ProviderOptions = {}) {
  let kubeconfig: string;
  const ports = { 'v1.3.1': site.port(), 'v1.2.1': site.port() };
  // v1.2.1 has no flags for its webhook and metrics ports.
  const isolated = isolate(site, 'provider', { inside: 9443, outside: ports['v1.2.1'] });
  const clusterPorts = [cluster.port];
  const movable = flags({
    'webhook-port': ports['v1.3.1'],
    'metrics-bind-address': `127.0.0.1:${site.port()}`,
    'health-probe-bind-addr': `127.0.0.1:${site.port()}`,
  });
  const program = new Program<ProviderOptions>(site, 'provider', ({ version = 'v1.3.1', watches }) => {
    const provider = [binary(TOOLS[version]), ...(watches ? ['--enable-watches'] : [])];
    return {
      command: version === 'v1.2.1' ? [...isolated(clusterPorts), ...provider] : [...provider, ...movable],
      env: { KUBECONFIG: kubeconfig, TLS_SERVER_CERTS_DIR: site.tlsDir },
      ready: () => shakesHands(ports[version], site.ca),
    };
  });

  let last = initial;
  let installed: string | undefined;
  async function installCrds({ version = 'v1.3.1' }: ProviderOptions): Promise<void> {
    if (installed !== version) await cluster.installCrds(stageCrds(site, TOOLS[version], ports[version]));
    installed = version;
  }

  return {
    /** Installs its CRDs, and has the RBAC manager, which must be running, give it its rights. */
    async install(): Promise<void> {
      await installCrds(last);
      kubeconfig = await registerProvider(
        cluster,
        'provider-kubernetes',
        /^kubernetes(\.m)?\.crossplane\.io$/,
      );
    },
    /** Starts or restarts it, by default with the options that it last had. */
    async start(options = last): Promise<void> {
      last = options;
      await program.stop();
      await installCrds(options);
      await program.start(options);
    },
    /** v1.2.1 reaches only the clusters that it knew of when it started. */
    async introduce({ port }: Cluster): Promise<void> {
      clusterPorts.push(port);
      if (program.running && last.version === 'v1.2.1') await program.start(last);
    },
    stop: (signal?: NodeJS.Signals) => program.stop(signal),
    log: () => program.log(),
  };
}
