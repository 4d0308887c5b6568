import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { parse } from 'yaml';
import { base64 } from '../kube/objects.ts';
import { flags, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary, moduleFile } from '../system/tools.ts';
import type { Cluster } from './cluster.ts';
import { registerProvider } from './rights.ts';

export interface ProviderOptions {
  /** Watches are on unless this is false. The provider then stands for v1.3, which has them off by default. */
  watches?: boolean;
}

const TOOL = 'provider-kubernetes';

function shakesHands(port: number, ca: Buffer): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host: '127.0.0.1', port, ca }, () => {
      socket.end();
      resolve(true);
    }).on('error', () => resolve(false));
  });
}

/** Copies its CRDs, with their conversion webhook pointed at a port. */
function stageCrds(site: Site, port: number): string {
  const source = moduleFile(TOOL, 'package/crds');
  const staged = join(site.stateDir, TOOL);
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
  let last = initial;
  const port = site.port();
  const ports = flags({
    'webhook-port': port,
    'metrics-bind-address': `127.0.0.1:${site.port()}`,
    'health-probe-bind-addr': `127.0.0.1:${site.port()}`,
  });
  const program = new Program<ProviderOptions>(site, 'provider', ({ watches = true }) => ({
    command: [binary(TOOL), ...ports, ...(watches ? [] : ['--no-enable-watches'])],
    env: { KUBECONFIG: kubeconfig, TLS_SERVER_CERTS_DIR: site.tlsDir },
    ready: () => shakesHands(port, site.ca),
  }));

  return {
    /** Installs its CRDs, and has the RBAC manager, which must be running, give it its rights. */
    async install(): Promise<void> {
      await cluster.installCrds(stageCrds(site, port));
      kubeconfig = await registerProvider(cluster, TOOL, /^kubernetes(\.m)?\.crossplane\.io$/);
    },
    /** Starts or restarts it, by default with the options that it last had. */
    async start(options = last): Promise<void> {
      last = options;
      await program.stop();
      await program.start(options);
    },
    stop: (signal?: NodeJS.Signals) => program.stop(signal),
    log: () => program.log(),
  };
}
