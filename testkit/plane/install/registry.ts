import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { base64 } from '../kube/objects.ts';
import { isListening } from '../system/ports.ts';
import { Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { binary } from '../system/tools.ts';

export type Registry = Awaited<ReturnType<typeof startRegistry>>;

/** Writes a Docker config, and returns the folder to give a client as DOCKER_CONFIG. */
export function writeDockerConfig(dir: string, config: string): string {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'config.json'), config);
  return dir;
}

/** A private registry on loopback. crane's own asks for no password, so a proxy before it does. */
export async function startRegistry(site: Site) {
  const [inner, outer] = [site.port(), site.port()];
  await new Program(site, 'registry', () => ({
    command: [binary('crane'), 'registry', 'serve', `--address=127.0.0.1:${inner}`],
    ready: () => isListening(inner),
  })).start();

  const auth = base64('acme:password');
  const proxy = createServer((incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    if (headers.authorization !== `Basic ${auth}`) {
      return void outgoing.writeHead(401, { 'www-authenticate': 'Basic realm="registry"' }).end();
    }
    const relayed = request({ host: '127.0.0.1', port: inner, method, path, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(relayed.on('error', () => outgoing.destroy()));
  }).listen(outer, '127.0.0.1');
  await once(proxy, 'listening');
  site.defer(() => proxy.close().closeAllConnections());

  const address = `127.0.0.1:${outer}`;
  const config = JSON.stringify({ auths: { [address]: { auth } } });
  return {
    /** Takes the place of the docs' ghcr.io/acme. */
    repository: `${address}/acme`,
    /** The DOCKER_CONFIG of a user who is logged in. */
    dockerConfig: writeDockerConfig(join(site.stateDir, 'docker'), config),
  };
}
