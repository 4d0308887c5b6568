import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { base64, kinds, ref } from '../kube/objects.ts';
import { isListening } from '../system/ports.ts';
import { flags, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary, moduleFile } from '../system/tools.ts';
import type { Cluster } from './cluster.ts';

/** Further flags, for one start. */
type CoreFlags = Record<string, number> | void;

/** Installs Crossplane's CRDs and its Usage webhook, and returns core, not started yet. */
export async function installCore(site: Site, cluster: Cluster): Promise<Program<CoreFlags>> {
  const webhookPort = site.port();
  await cluster.installCrds(moduleFile('crossplane-core', 'cluster/crds'));
  await cluster.kube.apply(ref(kinds.Namespace, 'crossplane-system'));

  const file = moduleFile('crossplane-core', 'cluster/webhookconfigurations/usage.yaml');
  const usage = parse(readFileSync(file, 'utf8'));
  for (const webhook of usage.webhooks) {
    const url = `https://127.0.0.1:${webhookPort}${webhook.clientConfig.service.path}`;
    webhook.clientConfig = { url, caBundle: base64(site.ca) };
  }
  await cluster.kube.apply(usage);

  const settings = flags({
    'package-runtime': 'External',
    'xpkg-cache-dir': join(site.stateDir, 'xpkg'),
    'tls-client-certs-dir': site.tlsDir,
    'tls-server-certs-dir': site.tlsDir,
    'webhook-port': webhookPort,
    'metrics-port': site.port(),
    'health-probe-port': site.port(),
  });
  return new Program<CoreFlags>(site, 'core', (more) => ({
    command: [binary('crossplane-core'), 'core', 'start', ...settings, ...flags(more ?? {})],
    env: { KUBECONFIG: cluster.kubeconfigFile('core') },
    ready: () => isListening(webhookPort),
  }));
}
