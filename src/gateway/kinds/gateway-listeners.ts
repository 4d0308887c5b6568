// What a Gateway's controller says about each of its listeners.
import { clip } from '../../function/message.ts';
import type { ObservedCondition } from '../../resources/views/conditions.ts';
import type { GatewayView, ListenerStatus } from '../../resources/views/gateway.ts';
import { DEFAULT_PORTS, type Listener } from '../address/url.ts';
import { controllerSays, type Rule } from '../readiness/rules.ts';

/** The conditions that report a fault. The most telling come first: Programmed only points to the others. */
const FAULTS = [
  ['Conflicted', 'True'],
  ['ResolvedRefs', 'False'],
  ['Accepted', 'False'],
  ['Programmed', 'False'],
] as const;

function faultsOf({ conditions }: ListenerStatus): ObservedCondition[] {
  return FAULTS.flatMap(([type, bad]) =>
    conditions.filter((each) => each.type === type && each.status === (bad === 'True')),
  );
}

/** Sentences that quote the first few listeners with a fault. Empty if none has one. */
export function listenerFaults(gateway: GatewayView): string {
  const sentences = gateway.listenerStatuses.flatMap((listener) => {
    const [fault] = faultsOf(listener);
    const has = `${fault?.type ?? ''}=${fault?.status ? 'True' : 'False'}`;
    return fault ? `Listener ${clip(listener.name, 63)} has ${has}.${controllerSays(fault)}` : [];
  });
  const rest = sentences.length > 2 ? [`Further listeners with a fault: ${sentences.length - 2}.`] : [];
  return [...sentences.slice(0, 2), ...rest].join(' ');
}

const HAS_FAULT = FAULTS.map(([type, bad]) => `c.type == "${type}" && c.status == "${bad}"`).join(' || ');

export const LISTENERS_RESOLVED: Rule<GatewayView> = {
  name: 'ListenersResolved',
  cel: `!(has(object.status.listeners) && object.status.listeners.exists(l, has(l.conditions) && l.conditions.exists(c, ${HAS_FAULT})))`,
  check(gateway) {
    const message = listenerFaults(gateway);
    return message === '' ? undefined : { reason: 'NotProgrammed', message };
  },
};

const NO_CERTIFICATE: readonly (string | undefined)[] = ['InvalidCertificateRef', 'RefNotPermitted'];

function stateOf(gateway: GatewayView, status: ListenerStatus | undefined): Listener['state'] {
  if (!status?.conditions.length)
    return gateway.currentCondition('Accepted', false) ? 'broken' : 'unreported';
  const programmed = status.conditions.find(({ type }) => type === 'Programmed');
  // A listener can be programmed in spite of a bad reference, such as one of its two certificates.
  const isHarmless = ({ type, reason }: ObservedCondition): boolean =>
    type === 'ResolvedRefs' && programmed?.status === true && !NO_CERTIFICATE.includes(reason);
  if (!faultsOf(status).every(isHarmless)) return 'broken';
  const reported = (programmed ? [programmed] : status.conditions).some(
    (condition) => condition.status !== undefined && gateway.isCurrent(condition),
  );
  return reported ? 'working' : 'unreported';
}

/** The HTTP and HTTPS listeners. */
export function listenersOf(gateway: GatewayView): Listener[] {
  const statuses = new Map(gateway.listenerStatuses.map((status) => [status.name, status]));
  return gateway.listeners.flatMap(({ name, protocol, port, hostname }) => {
    const scheme = protocol === 'HTTPS' ? 'https' : protocol === 'HTTP' ? 'http' : undefined;
    if (!scheme) return [];
    return {
      name,
      scheme,
      port: port ?? DEFAULT_PORTS[scheme],
      hostname,
      state: stateOf(gateway, statuses.get(name)),
    };
  });
}
