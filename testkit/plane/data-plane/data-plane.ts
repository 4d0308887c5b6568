// A workload cluster whose pods run: Envoy, the endpoint picker and model servers. See docs/testing.md.
import { eventually } from '../eventually.ts';
import type { Cluster } from '../programs/cluster.ts';
import type { EnvoyGateway } from '../programs/envoy-gateway.ts';
import { playCloud } from '../stand-ins/cloud.ts';
import type { GatewayName } from '../stand-ins/gateway.ts';
import type { Site } from '../system/site.ts';
import { playRuntime } from './containers.ts';
import { serveDns } from './dns.ts';
import { runPods } from './kubelet.ts';
import { openNetwork } from './network.ts';
import { playServices } from './services.ts';

/** The controllers of Kubernetes that turn Deployments into pods, and ready pods into endpoints. */
export const POD_CONTROLLERS = ['deployment-controller', 'replicaset-controller', 'endpointslice-controller'];

export async function startDataPlane(site: Site, cluster: Cluster, envoyGateway: EnvoyGateway) {
  const network = await openNetwork(site, cluster.port);
  const services = await playServices(site, cluster.kube, network);
  serveDns(site, network.node, services.addressOf);
  await runPods(site, cluster.kube, playRuntime(site, cluster, network, envoyGateway));
  const cloud = playCloud(cluster.kube);

  return {
    /** Waits for a Gateway's Service, and gives it a load balancer that relays to its proxies. Returns the address. */
    async addLoadBalancer(gateway?: GatewayName, timeout = 600_000): Promise<string> {
      const { namespace, name } = (await cloud.service(gateway, timeout)).metadata;
      const address = await eventually(() => services.addressOf(namespace, name) ?? null);
      await cloud.setAddress(address, gateway);
      return address;
    },
    addClient: network.addClient,
    setReachable: services.setReachable,
  };
}
