import type { GateOptions } from '../../api/gateway-spec.ts';
import type { GatewayAddress } from '../../resources/views/gateway.ts';
import { asText } from '../../util/json.ts';
import { usableKind } from './usable.ts';

/** The address to publish. The one that is already published is kept, so that a reordered list changes nothing. */
export function chooseAddress(
  addresses: readonly GatewayAddress[],
  options: GateOptions['address'],
  published: string | undefined,
): string | undefined {
  const ofKind = (...kinds: readonly (string | undefined)[]): string[] =>
    addresses.filter((entry) => kinds.includes(usableKind(entry) ?? 'None')).map(({ value }) => value);
  // IPv6 comes last, as some consumers paste the address into a URL with no brackets.
  const tiers = [ofKind(options?.prefer), ofKind('IPv4', 'Hostname'), ofKind('IPv6')];
  const candidates = tiers.find((tier) => tier.length > 0);
  if (!candidates) return undefined;
  return asText(options?.override) ?? candidates.find((value) => value === published) ?? candidates[0];
}
