// What Envoy Gateway reports.
export const holds = (type: string, status: boolean, rest = {}) => ({
  type,
  status: status ? 'True' : 'False',
  ...rest,
});

export const accepted = holds('Accepted', true, { reason: 'Accepted' });

/** Statuses of a Gateway. */
export const gateways = {
  pending: {
    conditions: ['Accepted', 'Programmed'].map((type) => ({ type, status: 'Unknown', reason: 'Pending' })),
  },
  unassigned: {
    conditions: [
      accepted,
      holds('Programmed', false, {
        reason: 'AddressNotAssigned',
        message: 'No addresses have been assigned to the Gateway',
      }),
    ],
  },
  refused: {
    conditions: [
      holds('Accepted', false, { reason: 'InvalidParameters', message: 'the EnvoyProxy is invalid' }),
    ],
  },
  serving: (...values: string[]) => ({
    addresses: values.map((value) => ({ type: /^[\d.]+$|:/.test(value) ? 'IPAddress' : 'Hostname', value })),
    conditions: [accepted, holds('Programmed', true, { reason: 'Programmed' })],
    listeners: [{ name: 'http', attachedRoutes: 0, conditions: [holds('ResolvedRefs', true)] }],
  }),
  /** The load balancer keeps its address while no proxy pod is available. */
  noProxy: (address: string): object => ({
    ...gateways.serving(address),
    conditions: [
      accepted,
      holds('Programmed', false, { reason: 'NoResources', message: 'Envoy replicas unavailable' }),
    ],
  }),
};

/** The status of a Service or an Ingress that has the addresses of this Gateway status. */
export function loadBalancerOf({ addresses }: any = {}): object {
  const ingress = addresses?.map(({ type, value }: any) => ({
    [type === 'Hostname' ? 'hostname' : 'ip']: value,
  }));
  return { loadBalancer: ingress ? { ingress } : {} };
}
