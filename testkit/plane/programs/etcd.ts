import { join } from 'node:path';
import { isListening } from '../system/ports.ts';
import { flags, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary } from '../system/tools.ts';

/** Returns the URL of an etcd for all the clusters of a plane. */
export async function startEtcd(site: Site): Promise<string> {
  const port = site.port();
  const url = `http://127.0.0.1:${port}`;
  const peer = `http://127.0.0.1:${site.port()}`;
  const settings = flags({
    'data-dir': join(site.stateDir, 'etcd'),
    'listen-client-urls': url,
    'advertise-client-urls': url,
    'listen-peer-urls': peer,
    'initial-advertise-peer-urls': peer,
    'initial-cluster': `default=${peer}`,
    'unsafe-no-fsync': true,
  });
  await new Program(site, 'etcd', () => ({
    command: [binary('etcd'), ...settings],
    ready: () => isListening(port),
  })).start();
  return url;
}
