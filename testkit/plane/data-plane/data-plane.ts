// A workload cluster whose pods run: Envoy, the endpoint picker and model servers. See docs/testing.md.
import { eventually } from '../eventually.ts';
import type { Cluster } from '../programs/cluster.ts';
import type { EnvoyGateway } from '../programs/envoy-gateway.ts';
import { playCloud } from '../stand-ins/cloud.ts';
import type { GatewayName } from '../stand-ins/gateway.ts';
import type { Site } from '../system/site.ts';
import { playRuntime } from './containers.ts';
import { PUBLIC_NAMES, serveDns } from './dns.ts';
import { runPods } from './kubelet.ts';
import { openNetwork } from './network.ts';
import { playServices } from './services.ts';

/** The controllers of Kubernetes that turn Deployments into pods, and ready pods into endpoints. */
export const POD_CONTROLLERS = ['deployment-controller', 'replicaset-controller', 'endpointslice-controller'];

export async function startDataPlane(site: Site, cluster: Cluster, envoyGateway: EnvoyGateway) {
  const network = await openNetwork(site, cluster.port);
  const services = await playServices(site, cluster.kube, network);
  serveDns(site, network.node, services.recordsOf);
  await runPods(site, cluster.kube, playRuntime(site, cluster, network, envoyGateway));
  const cloud = playCloud(cluster.kube);

  async function addressOf(gateway?: GatewayName, timeout?: number): Promise<string> {
    const { namespace, name } = (await cloud.service(gateway, timeout)).metadata;
    return eventually(() => services.addressOf(namespace, name) ?? null);
  }

  /** As AWS does, a load balancer can show a hostname in place of its address. */
  async function publish(address: string, hostname?: string, gateway?: GatewayName): Promise<string> {
    if (hostname) PUBLIC_NAMES.set(hostname, address);
    await cloud.setAddress(hostname ?? address, gateway);
    return address;
  }

  return {
    /** Waits for a Gateway's Service, and gives it a load balancer that relays to its proxies. Returns the address. */
    addLoadBalancer: async (gateway?: GatewayName, timeout = 600_000, hostname?: string) =>
      publish(await addressOf(gateway, timeout), hostname, gateway),
    /** The old load balancer refuses new connections at once, and keeps those that it has until `removeOld` is called. */
    async replaceLoadBalancer(hostname?: string) {
      const { namespace, name } = (await cloud.service()).metadata;
      const removeOld = await services.move(namespace, name);
      return { address: await publish(await addressOf(), hostname), removeOld };
    },
    /** True drops every packet to and from the load balancer, as a broken network does. */
    dropPackets: async (lost: boolean) => void (await network.setLost(await addressOf(), lost)),
    addClient: network.addClient,
    setReachable: services.setReachable,
  };
}
