// The firewall of a cloud's load balancer. It follows GetLoadBalancerSourceRanges in k8s.io/cloud-provider.
import { BlockList, isIPv6 } from 'node:net';
import type { KubeObject } from '../kube/objects.ts';

const ANNOTATION = 'service.beta.kubernetes.io/load-balancer-source-ranges';

/** The field wins over the annotation, and a Service with neither admits everyone. The plane's clients have IPv4 addresses. */
export function admits({ metadata, spec }: KubeObject, client: string): boolean {
  const ranges: string[] = spec.loadBalancerSourceRanges?.length
    ? spec.loadBalancerSourceRanges
    : (metadata.annotations?.[ANNOTATION]?.trim() || '0.0.0.0/0').split(',');
  const allowed = new BlockList();
  for (const [address, prefix] of ranges.map((range) => range.trim().split('/')))
    if (!isIPv6(address)) allowed.addSubnet(address, Number(prefix));
  return allowed.check(client);
}
