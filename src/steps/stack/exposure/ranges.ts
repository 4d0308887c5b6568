// Source ranges: those that the internet does not route, and those that a Service states in its annotations.
import { BlockList, isIP } from 'node:net';
import { asText, fieldOf, type JsonObject } from '../../../util/json.ts';

/** Those of RFC 1918, and the shared range of RFC 6598, which clouds use for pods and which some VPNs use. */
export const PRIVATE_IPV4: readonly string[] = [
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '100.64.0.0/10',
];

/** The unique local addresses of RFC 4193. */
export const PRIVATE_IPV6: readonly string[] = ['fc00::/7'];

interface Range {
  readonly address: string;
  readonly family: 'ipv4' | 'ipv6';
  readonly prefix: number;
}

/** A bare IP address is a range of one. */
function parseRange(text: string): Range {
  const [address = '', prefix = Infinity] = text.trim().split('/');
  return { address, family: isIP(address) === 6 ? 'ipv6' : 'ipv4', prefix: Number(prefix) };
}

const PRIVATE = [...PRIVATE_IPV4, ...PRIVATE_IPV6].map(parseRange).map((range) => {
  const members = new BlockList();
  members.addSubnet(range.address, range.prefix, range.family);
  return { ...range, members };
});

/** Whether an IP address, or the whole of a CIDR range, is private. A hostname is not known to be. */
export function isPrivate(addressOrRange: string): boolean {
  const { address, family, prefix } = parseRange(addressOrRange);
  return PRIVATE.some(
    (each) => each.family === family && prefix >= each.prefix && each.members.check(address, family),
  );
}

/** Kubernetes reads this annotation of a Service that has no loadBalancerSourceRanges. */
export const RANGES_ANNOTATION = 'service.beta.kubernetes.io/load-balancer-source-ranges';

/** Azure refuses a Service that has both this annotation and loadBalancerSourceRanges. */
const AZURE_RANGES_ANNOTATION = 'service.beta.kubernetes.io/azure-allowed-ip-ranges';

export function rangesIn(annotations: JsonObject): string[] {
  return [RANGES_ANNOTATION, AZURE_RANGES_ANNOTATION].flatMap(
    (key) => asText(fieldOf(annotations, key))?.match(/[^\s,]+/g) ?? [],
  );
}
