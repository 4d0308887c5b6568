import type { Client } from '../kube/client.ts';
import { kinds } from '../kube/objects.ts';
import { isListening } from '../system/ports.ts';
import { flags, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { projectFile } from '../system/tools.ts';

/** Our function as built, or another build of it, not started yet. */
export function defineFunction(
  site: Site,
  tlsDir: string,
  name = 'function',
  main = projectFile('dist/main.js'),
) {
  const port = site.port();
  const address = `127.0.0.1:${port}`;
  const metricsAddress = `127.0.0.1:${site.port()}`;
  const settings = flags({ address, 'metrics-address': metricsAddress, 'tls-certs-dir': tlsDir });
  const program = new Program(site, name, () => ({
    command: [process.execPath, main, ...settings],
    ready: () => isListening(port),
  }));
  return Object.assign(program, { address, metricsAddress });
}

/** Starts a test's own function server from its TypeScript source, and returns its address. */
export async function startScript(site: Site, name: string, script: string, args: string[]): Promise<string> {
  const port = site.port();
  const address = `127.0.0.1:${port}`;
  await new Program(site, name, () => ({
    command: [process.execPath, '--import=tsx', projectFile(script), address, ...args],
    ready: () => isListening(port),
  })).start();
  return address;
}

/** Tells core that a function serves mTLS at `address`. Pausing keeps the package manager from pulling it. */
export async function registerFunction(kube: Client, name: string, address: string): Promise<void> {
  const annotations = { 'crossplane.io/paused': 'true' };
  const image = `registry.invalid/${name}:v0.0.0`;
  await kube.apply({ ...kinds.Function, metadata: { name, annotations }, spec: { package: image } });
  const revision = await kube.apply({
    ...kinds.FunctionRevision,
    metadata: { name, annotations, labels: { 'pkg.crossplane.io/package': name } },
    spec: { image, desiredState: 'Active', revision: 1 },
  });
  // The server certificate is for the name localhost. `passthrough` spares gRPC's own DNS queries.
  const endpoint = `passthrough:///${address.replace('127.0.0.1', 'localhost')}`;
  await kube.patchStatus(revision, { endpoint, capabilities: ['composition'] });
}
