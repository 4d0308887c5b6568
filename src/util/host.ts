import { isIP } from 'node:net';

export type AddressKind = 'IPv4' | 'IPv6' | 'Hostname';

const DNS_LABEL = /^[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?$/i;

/** The kind of a host that a client could connect to, or undefined if it is none. */
export function addressKind(value: string): AddressKind | undefined {
  // All zeros is the unspecified address, and a zone means nothing to another machine.
  if (value.length > 253 || /^[0.:]*$/.test(value) || value.includes('%')) return undefined;
  const family = isIP(value);
  if (family !== 0) return family === 4 ? 'IPv4' : 'IPv6';
  const labels = value.replace(/\.$/, '').split('.');
  // A URL parser reads a name that ends in a number as an IPv4 address.
  const numeric = /^\d+$/.test(labels.at(-1) ?? '');
  return !numeric && labels.every((label) => DNS_LABEL.test(label)) ? 'Hostname' : undefined;
}
