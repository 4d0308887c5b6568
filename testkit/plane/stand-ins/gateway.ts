/** A Gateway: its name and namespace, or the object itself. Both default to the function's defaults. */
export interface GatewayName {
  name?: string;
  namespace?: string;
  metadata?: { name: string; namespace?: string };
}

const NAME = 'gateway.envoyproxy.io/owning-gateway-name';
const NAMESPACE = 'gateway.envoyproxy.io/owning-gateway-namespace';

/** Selects all that Envoy Gateway made for any Gateway. */
export const OWNED_BY_A_GATEWAY = NAME;

/** Selects what Envoy Gateway made for one Gateway. */
export function ownedBy(gateway: GatewayName): string {
  const { name = 'inference-gateway', namespace = 'serving-system' } = gateway.metadata ?? gateway;
  return `${NAME}=${name},${NAMESPACE}=${namespace}`;
}

export const ownerOf = (labels: Record<string, string>) => ({
  name: labels[NAME],
  namespace: labels[NAMESPACE],
});
