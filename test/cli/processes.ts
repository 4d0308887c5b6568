import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { run, tool } from '../../testkit/examples/tools.ts';
import { readManifests } from '../../testkit/plane/configuration.ts';
import { connect } from '../../testkit/support/server.ts';

/** Starts a server, and resolves once a line of its log matches `announcement`, whose group is its port. */
async function start(program: string, args: string[], announcement: RegExp, options: SpawnOptions = {}) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = once(child, 'close');
  const log: string[] = [];
  const port = await new Promise<string>((resolve, reject) => {
    createInterface(child.stderr!).on('line', (line) => {
      log.push(line);
      const match = announcement.exec(line);
      if (match) resolve(match[1]);
    });
    closed.then(() => reject(new Error(`${program} exited: ${log.join('\n')}`)), reject);
  });
  const stop = async () => {
    child.kill();
    await closed;
  };
  return { address: `127.0.0.1:${port}`, pid: child.pid, stop };
}

export const startRegistry = () =>
  start(tool('crane', 'kubernetes'), ['registry', 'serve', '--address=127.0.0.1:0'], /serving on port (\d+)/);

/** Starts the function with this command, and has it compose a new InferenceCluster. */
export async function serveOneRequest([program, ...args]: string[], options: SpawnOptions) {
  const flags = ['--insecure', '--address=127.0.0.1:0', '--metrics-address=127.0.0.1:0'];
  const server = await start(program, [...args, ...flags], /"address":"127\.0\.0\.1:(\d+)"/, options);
  const { client, call } = connect(server.address);
  try {
    const response = await call({
      input: { apiVersion: 'servingstack.fn.crossplane.io/v1alpha1', kind: 'Cluster' },
      observed: { composite: { resource: readManifests('examples/inference-cluster/xr.yaml')[0] } },
    });
    const uid = Number(await run('ps', ['-o', 'uid=', '-p', String(server.pid)]));
    return { uid, composed: Object.keys(response.desired?.resources ?? {}).sort() };
  } finally {
    client.close();
    await server.stop();
  }
}

export const CLUSTER_RESOURCES = ['cluster-provider-config-kubernetes', 'serving-stack'];
