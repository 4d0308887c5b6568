// Plays the kubelet, the Deployment controller and the cluster's DNS for the Functions that Crossplane installs.
import { execFile } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { kinds, type KubeObject, ref } from '../kube/objects.ts';
import { environmentOf, mountSecrets } from '../kube/pod.ts';
import type { Plane } from '../plane.ts';
import { NAMESPACE } from '../programs/core.ts';
import { forward } from '../system/forward.js';
import { isolatedCommand } from '../system/isolate.ts';
import { Program } from '../system/program.ts';
import { binary } from '../system/tools.ts';
import { writeDockerConfig } from './registry.ts';

const GRPC_PORT = 9443;
const run = promisify(execFile);
const functionOf = ({ spec }: KubeObject) => spec.template.metadata.labels?.['pkg.crossplane.io/function'];

/** Unpacks the pod's image into `root`, with no credentials but its pull secret. Returns the image's config. */
async function pull({ kube }: Plane, pod: any, root: string) {
  const [name] = (pod.imagePullSecrets ?? []).map((secret: any) => secret.name);
  const secret = name && (await kube.get(ref(kinds.Secret, name, NAMESPACE)));
  const config = secret ? Buffer.from(secret.data['.dockerconfigjson'], 'base64').toString() : '{}';
  const env = { PATH: process.env.PATH, DOCKER_CONFIG: writeDockerConfig(`${root}.docker`, config) };
  const [{ image }] = pod.containers;
  mkdirSync(root, { recursive: true, mode: 0o755 });
  const unpack = 'set -o pipefail; "$0" export "$1" - | tar -x -C "$2"';
  await run('bash', ['-c', unpack, binary('crane'), image, root], { env });
  return JSON.parse((await run(binary('crane'), ['config', image], { env })).stdout).config;
}

/** The prefix of a command that runs as a container's user, on a read-only root. */
function confine(root: string, { runAsUser, runAsGroup }: any): string[] {
  const user = [`--setuid=${runAsUser}`, `--setgid=${runAsGroup}`];
  const readOnly = 'mount --bind -o ro "$0" "$0" && exec "$@"';
  return ['unshare', '--mount', 'sh', '-c', readOnly, root, 'unshare', ...user, `--root=${root}`];
}

/** Starts one pod of a Deployment, in a network of its own. `socket` leads to its gRPC port. */
async function startPod(plane: Plane, deployment: KubeObject, socket: string): Promise<Program> {
  const { site } = plane;
  const pod = deployment.spec.template.spec;
  const [container] = pod.containers;
  const root = join(site.stateDir, 'pods', deployment.metadata.uid);
  const image = await pull(plane, pod, root);
  await mountSecrets(plane.kube, deployment, container, root);

  const imageVariables = image.Env.map((pair: string) => pair.split(/=(.*)/, 2));
  const env = { ...Object.fromEntries(imageVariables), ...environmentOf(deployment, container) };
  // The commands that confine the container are found by this machine's PATH.
  delete env.PATH;
  const program: Program = new Program(site, deployment.metadata.name, () => ({
    command: [
      ...isolatedCommand([[socket, GRPC_PORT]]),
      // After the relay, as that is a Node of this machine's, and must not load the image's libraries.
      'env',
      ...Object.entries(env).map(([name, value]) => `${name}=${value}`),
      ...confine(root, { ...pod.securityContext, ...container.securityContext }),
      ...(container.command ?? image.Entrypoint),
      ...(container.args ?? []),
    ],
    ready: async () => program.log().includes('"msg":"Serving"'),
  }));
  // A change of user clears the signal that ends a process with its parent, so a kill would not reach it.
  site.defer(() => program.stop('SIGTERM'));
  await program.start();
  return program;
}

/** Runs one pod for each Function's Deployment, whatever its number of replicas. */
export async function playKubelet(plane: Plane) {
  const { site, kube } = plane;
  const pods = new Map<string, Program>();
  const sockets = new Map<string, string>();

  /** Every Function has the same port, so each Service gets a loopback address of its own. */
  function serviceOf(name: string): string {
    if (sockets.has(name)) return sockets.get(name)!;
    const unique = site.port();
    const [host, socket] = [`127.1.${unique >> 8}.${unique & 255}`, join(site.stateDir, `${unique}.sock`)];
    const relay = forward({ host, port: GRPC_PORT }, socket);
    site.defer(() => relay.close());
    plane.core.addHost(`${name}.${NAMESPACE}`, host);
    sockets.set(name, socket);
    return socket;
  }

  async function report(deployment: KubeObject, failure?: Error): Promise<void> {
    const available = { type: 'Available', status: failure ? 'False' : 'True', message: failure?.message };
    await kube.patchStatus(deployment, { conditions: [available] });
  }

  async function start(deployment: KubeObject): Promise<void> {
    try {
      pods.set(deployment.metadata.uid, await startPod(plane, deployment, serviceOf(functionOf(deployment))));
      await report(deployment);
    } catch (error) {
      await report(deployment, error as Error);
    }
  }

  // One change at a time, as a new revision's pod takes over the socket of the last.
  let queue: Promise<unknown> = Promise.resolve();
  const enqueue = (change: () => unknown) => {
    queue = queue.then(change).catch((error: Error) => site.note(`kubelet: ${error.message}`));
  };
  await kube.watch(
    kinds.Deployment,
    (deployment, type) => {
      if (!functionOf(deployment)) return;
      if (type === 'ADDED') enqueue(() => start(deployment));
      if (type === 'DELETED') enqueue(() => pods.get(deployment.metadata.uid)?.stop('SIGTERM'));
    },
    { namespace: NAMESPACE },
  );

  return { running: () => [...pods.values()].filter((pod) => pod.running) };
}
