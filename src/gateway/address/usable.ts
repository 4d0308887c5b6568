// Which addresses a client could connect to, in TypeScript and in CEL. A test holds the two together.
import type { GatewayAddress } from '../../resources/views/gateway.ts';
import { type AddressKind, addressKind } from '../../util/host.ts';

export const USABLE_TYPES = ['IPAddress', 'Hostname'] as const;

/** Undefined for an entry that no client could connect to. */
export function usableKind({ type = 'IPAddress', value }: GatewayAddress): AddressKind | undefined {
  return USABLE_TYPES.some((usable) => usable === type) ? addressKind(value) : undefined;
}

export function hasUsable(addresses: readonly GatewayAddress[]): boolean {
  return addresses.some((entry) => usableKind(entry) !== undefined);
}

const OCTET = '(25[0-5]|(2[0-4]|1[0-9]|[1-9]?)[0-9])';
const GROUP = '[0-9A-Fa-f]{1,4}';
const GROUPS = `(${GROUP}(:${GROUP})*)?`;
const LABEL = '[0-9A-Za-z]([-0-9A-Za-z]{0,61}[0-9A-Za-z])?';

/** A CEL test that the text `value` has an `addressKind`. The provider's CEL has no function that reads an address. */
export function usableInCel(value: string): string {
  const is = (pattern: string): string => `${value}.matches("^(?:${pattern})$")`;
  const hostname = `${is(`(${LABEL}[.])*${LABEL}[.]?`)} && size(${value}) <= 253 && !${is('(.*[.])?[0-9]+[.]?')}`;
  // An IPv4 address, alone or as the end of an IPv6 one.
  const dotted = is(`((${GROUP}:){6}|${GROUPS}::(${GROUP}:)*)?(${OCTET}[.]){3}${OCTET}`);
  const ipv6 = is(`(${GROUP}:){7}${GROUP}|${GROUPS}::${GROUPS}`);
  // `::` stands for at least one of the eight groups, and a dotted end counts as two.
  const tooLong = `${value}.contains("::") && ${is(':*([^:]+:+){6}([^:]+:+[^:]|[^:]*[.]).*')}`;
  const forms = [hostname, dotted, ipv6].join('\n  || ');
  return `!${is('[0.:]+')} && !(${tooLong}) && (\n  ${forms})`;
}
