import { clip } from '../../function/message.ts';
import { GATEWAY_GROUP, type GatewayAddress, GatewayView } from '../../resources/views/gateway.ts';
import { hasUsable, USABLE_TYPES, usableInCel } from '../address/usable.ts';
import { controllerSays, type Rule } from '../readiness/rules.ts';
import { listenerFaults, LISTENERS_RESOLVED, listenersOf } from './gateway-listeners.ts';
import type { Kind } from './kind.ts';

const IS_CURRENT = '(!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)';

function hasCondition(type: string, status: 'True' | 'False', test = IS_CURRENT): string {
  const matches = `c.type == "${type}" && c.status == "${status}" && ${test}`;
  return `(has(object.status.conditions) && object.status.conditions.exists(c, ${matches}))`;
}

/**
 * How a message ends: with the listeners' faults if there are any, or else with advice. Only Envoy Gateway is known to
 * have a Service, proxy pods and an EnvoyProxy, so any other controller gets general advice.
 */
function whatToCheck(gateway: GatewayView, underEnvoyGateway: string): string {
  const words = [gateway.className, ...gateway.conditions.map(({ message }) => message)];
  const isEnvoyGateway = words.some((text) => /envoy/i.test(text ?? ''));
  const advice = isEnvoyGateway ? underEnvoyGateway : "its events, and its controller's logs";
  return listenerFaults(gateway) || `Check ${advice}.`;
}

const NOT_REFUSED: Rule<GatewayView> = {
  name: 'NotRefused',
  cel: `!${hasCondition('Accepted', 'False')}`,
  check(gateway) {
    const accepted = gateway.currentCondition('Accepted', false);
    if (!accepted) return undefined;
    const next = whatToCheck(gateway, 'its listeners, its class and its EnvoyProxy');
    return { reason: 'NotAccepted', message: `The Gateway was refused.${controllerSays(accepted)} ${next}` };
  },
};

/** A controller that cannot use an address from the spec may list another, such as a cluster IP, which is not for clients. */
function isAddressNotUsable({ conditions }: GatewayView): boolean {
  return conditions.some(
    ({ type, status, reason }) => type === 'Programmed' && status === false && reason === 'AddressNotUsable',
  );
}

function addressesOf(gateway: GatewayView): readonly GatewayAddress[] {
  return isAddressNotUsable(gateway) ? [] : gateway.addresses;
}

const HAS_ADDRESS: Rule<GatewayView> = {
  name: 'HasAddress',
  cel: [
    'has(object.status) && has(object.status.addresses)',
    `object.status.addresses.exists(a, has(a.value) && (!has(a.type) || a.type in ${JSON.stringify(USABLE_TYPES)}) && ${usableInCel('a.value')})`,
    `!${hasCondition('Programmed', 'False', 'has(c.reason) && c.reason == "AddressNotUsable"')}`,
  ].join('\n&& '),
  check(gateway) {
    if (hasUsable(addressesOf(gateway))) return undefined;
    if (!controllerHasAnswered(gateway)) {
      const { className } = gateway;
      const itsClass = className ? `GatewayClass ${clip(className, 253)}` : 'its GatewayClass';
      return {
        reason: 'WaitingForController',
        message: `No controller has answered for the Gateway. Check that ${itsClass} exists and that its controller runs.`,
      };
    }
    const words = controllerSays(gateway.currentCondition('Programmed', false));
    const next = isAddressNotUsable(gateway)
      ? listenerFaults(gateway) || 'Check its spec.addresses.'
      : whatToCheck(gateway, 'the events of its Service, and the load balancer');
    return { reason: 'AddressNotAssigned', message: `The Gateway has no usable address.${words} ${next}` };
  },
};

function controllerHasAnswered({ conditions, addresses, listenerStatuses }: GatewayView): boolean {
  // The CRD itself fills in Unknown conditions with the reason Pending.
  const written = conditions.some(({ status, reason }) => status !== undefined || reason !== 'Pending');
  return written || addresses.length > 0 || listenerStatuses.length > 0;
}

function notProgrammed(gateway: GatewayView): string {
  const words = controllerSays(gateway.condition('Programmed'));
  return `The Gateway is not Programmed.${words} ${whatToCheck(gateway, 'its proxy pods')}`;
}

const PROGRAMMED: Rule<GatewayView> = {
  name: 'Programmed',
  cel: hasCondition('Programmed', 'True'),
  check(gateway) {
    if (gateway.currentCondition('Programmed', true)) return undefined;
    const condition = gateway.condition('Programmed');
    const message =
      condition && gateway.isCurrent(condition)
        ? notProgrammed(gateway)
        : "The controller has not reported on the Gateway's current generation. Check that it runs.";
    return { reason: 'NotProgrammed', message };
  },
};

export const gateway: Kind<GatewayView> = {
  group: GATEWAY_GROUP,
  kind: 'Gateway',
  View: GatewayView,
  rules: {
    Address: [HAS_ADDRESS, NOT_REFUSED],
    Programmed: [HAS_ADDRESS, NOT_REFUSED, PROGRAMMED, LISTENERS_RESOLVED],
  },
  addresses: addressesOf,
  listeners: listenersOf,
  serviceAnnotations: (live) => live.infrastructureAnnotations,
  whyNoListeners: 'no listener is HTTP or HTTPS',
  warnings: (live) =>
    [live.condition('Programmed')?.status === false ? notProgrammed(live) : listenerFaults(live)].filter(
      Boolean,
    ),
};
