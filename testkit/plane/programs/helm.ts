// The real Helm, with the options that provider-helm gives Helm's library.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import type { Client } from '../kube/client.ts';
import { kinds } from '../kube/objects.ts';
import { flags } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary } from '../system/tools.ts';

export interface HelmOptions {
  /** The kubeconfig's text. */
  kubeconfig: string;
  name: string;
  namespace: string;
  wait?: boolean;
  waitTimeout?: string;
  skipCRDs?: boolean;
}

/** One revision of a release. */
export interface HelmRelease {
  revision: number;
  state: string;
  description: string;
  chart: string;
  version: string;
  values: object;
}

/** Runs a Helm command, and returns what it prints. A failure has Helm's own message. */
export async function runHelm(site: Site, args: string[], input = ''): Promise<string> {
  const ended = new AbortController();
  site.defer(() => ended.abort());
  const options = { env: { HOME: site.stateDir }, maxBuffer: Infinity, signal: ended.signal };
  const running = promisify(execFile)(binary('helm'), args, { ...options, killSignal: 'SIGKILL' });
  // A Helm that exits without reading its input says why on stderr.
  running.child.stdin!.on('error', () => {}).end(input);
  try {
    return (await running).stdout;
  } catch (error) {
    const { stderr = '', message } = error as Error & { stderr?: string };
    throw new Error(/^Error: (?:[A-Z]+ FAILED: )?(.*)/ms.exec(stderr)?.[1].trim() ?? message, {
      cause: error,
    });
  }
}

/** Manages one release on the cluster that `kube` and the kubeconfig both reach. */
export function helmClient(site: Site, kube: Client, options: HelmOptions) {
  const { name, namespace, wait, waitTimeout = '5m', skipCRDs = false } = options;
  const kubeconfig = join(site.stateDir, createHash('sha256').update(options.kubeconfig).digest('hex'));
  if (!existsSync(kubeconfig)) writeFileSync(kubeconfig, options.kubeconfig, { mode: 0o600 });

  const common = flags({ kubeconfig, namespace, wait: wait ? 'watcher' : 'hookOnly', timeout: waitTimeout });
  const deploy = (command: string[], chart: string, values: object = {}) => {
    const args = [...command, name, chart, ...common, ...flags({ values: '-', 'skip-crds': skipCRDs })];
    return runHelm(site, args, JSON.stringify(values));
  };

  return {
    install: (chart: string, values?: object) => deploy(['install'], chart, values),
    upgrade: (chart: string, values?: object) => deploy(['upgrade', '--reset-values'], chart, values),
    rollback: () => runHelm(site, ['rollback', name, ...common]),
    uninstall: () => runHelm(site, ['uninstall', name, ...common]),

    /** Reads Helm's own Secret, which costs far less than starting Helm for every look. */
    async lastRelease(): Promise<HelmRelease | undefined> {
      const secrets = await kube.list(kinds.Secret, { namespace, labels: `owner=helm,name=${name}` });
      const [last] = secrets.sort((a, b) => b.metadata.labels.version - a.metadata.labels.version);
      if (!last) return undefined;
      const compressed = Buffer.from(Buffer.from(last.data.release, 'base64').toString(), 'base64');
      const { version, info, chart, config } = JSON.parse(gunzipSync(compressed).toString());
      return {
        revision: version,
        state: info.status,
        description: info.description,
        chart: chart.metadata.name,
        version: chart.metadata.version,
        values: config ?? {},
      };
    },
  };
}
