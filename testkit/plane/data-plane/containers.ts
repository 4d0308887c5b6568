// Plays the container runtime. It runs the first container of a pod, as a process in a network namespace of its own.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeObject } from '../kube/objects.ts';
import type { Cluster } from '../programs/cluster.ts';
import { ENVOY_GATEWAY_IMAGE, type EnvoyGateway, XDS_PORT } from '../programs/envoy-gateway.ts';
import { STAND_IN_IMAGE } from '../stand-ins/kubelet.ts';
import { forward } from '../system/forward.js';
import { type Launch, Program } from '../system/program.ts';
import type { Site } from '../system/site.ts';
import { resolvConfFor } from './dns.ts';
import { programFor } from './images.ts';
import type { Network } from './network.ts';
import { probesOf } from './probe.ts';

export interface Container {
  address?: string;
  isReady(): boolean | Promise<boolean>;
  stop(): unknown;
}

/** Takes the file to use, and then the command. */
const WITH_RESOLV_CONF = [
  'unshare',
  '--mount',
  'sh',
  '-c',
  'mount --bind "$0" /etc/resolv.conf && exec "$@"',
];

/** Returns the function that starts a pod's container. */
export function playRuntime(site: Site, cluster: Cluster, network: Network, envoyGateway: EnvoyGateway) {
  const dir = join(site.stateDir, 'clusters', cluster.name);
  const resolvConf = join(dir, 'resolv.conf');
  writeFileSync(resolvConf, resolvConfFor(network.node));
  const toApiServer = forward({ host: network.node, port: cluster.port }, cluster.port);
  site.defer(() => toApiServer.close());
  const apiServer = `https://${network.node}:${cluster.port}`;

  /** Its program runs as on a cluster with no data plane, so the pod only leads there. */
  async function leadToEnvoyGateway(): Promise<Container> {
    const address = await network.addAddress();
    const relay = forward({ host: address, port: XDS_PORT }, envoyGateway.xdsSocket);
    return { address, isReady: envoyGateway.isReady, stop: () => relay.close() };
  }

  return async function start(pod: KubeObject): Promise<Container> {
    const [container] = pod.spec.containers;
    if (container.image === STAND_IN_IMAGE) return { isReady: () => true, stop() {} };
    if (container.image.startsWith(`${ENVOY_GATEWAY_IMAGE}:`)) return leadToEnvoyGateway();
    const prepare = programFor(container.image);
    if (!prepare) throw new Error(`The plane has no program for the image ${container.image}.`);

    const name = `${cluster.name}-pod-${pod.metadata.namespace}-${pod.metadata.name}`;
    const { address, enter, remove } = await network.addSandbox(name);
    const program = new Program<Launch>(site, name, (launch) => launch);
    try {
      const placed = { ...pod, status: { podIP: address } };
      const { command, env } = await prepare({
        cluster,
        pod: placed,
        root: mkdtempSync(join(dir, 'pod-')),
        apiServer,
      });
      await program.start({
        command: [...enter, ...WITH_RESOLV_CONF, resolvConf, ...command],
        env,
        restart: true,
      });
    } catch (error) {
      await remove();
      throw error;
    }
    const passesProbes = probesOf(container, address);
    return {
      address,
      isReady: () => program.running && passesProbes(),
      stop: () => program.stop().then(remove),
    };
  };
}
