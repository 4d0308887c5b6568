import { isIP } from 'node:net';
import { eventually } from '../eventually.ts';
import type { Client } from '../kube/client.ts';
import { kinds } from '../kube/objects.ts';
import { type GatewayName, ownedBy } from './gateway.ts';

/** Plays the cloud's load balancer. Each method first waits for Envoy Gateway to create the Service. */
export function playCloud(kube: Client) {
  function service(gateway: GatewayName = {}, timeout = 120_000) {
    const labels = ownedBy(gateway);
    const find = async () => (await kube.list(kinds.Service, { labels }))[0] ?? null;
    return eventually(find, timeout, `a Service labelled ${labels}`);
  }

  /** Takes IP addresses and hostnames. */
  async function setAddress(addresses: string | string[], gateway?: GatewayName): Promise<void> {
    const ingress = [addresses].flat().map((each) => (isIP(each) ? { ip: each } : { hostname: each }));
    await kube.patchStatus(await service(gateway), { loadBalancer: { ingress } });
  }

  return { service, setAddress, clearAddress: (gateway?: GatewayName) => setAddress([], gateway) };
}
