// The test-only step, which makes each variant out of our function.
import { Resource, type RunFunctionResponse } from '@crossplane-org/function-sdk-typescript';
import { withPlainTtl, wrapOurFunction } from '../wrapper.ts';
import type { Variant } from './variants.ts';

/** Each manifest makes an Object and a Usage. They arrive with the Gateway, so the breaker opens then. */
function padding(namespace: string, count: number) {
  const manifests = Array.from({ length: count }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: `padding-${index}`, namespace },
  }));
  return { name: 'padding', dependsOn: ['gateway-class', 'gateway-namespace'], manifests };
}

/** What an earlier step would compose for Gate, on the control plane itself. */
const DIRECT_GATEWAY = Resource.fromPartial({
  resource: {
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'Gateway',
    spec: { gatewayClassName: 'envoy', listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] },
  },
});

function strip(response: RunFunctionResponse, variant: Variant): RunFunctionResponse {
  if (variant !== 'no-gate' && variant !== 'gate-alone') return response;
  const resources = response.desired?.resources ?? {};
  delete resources['gateway-observer'];
  if (variant === 'no-gate') delete resources.gateway?.resource?.spec.readiness;
  return withPlainTtl(response);
}

wrapOurFunction(async (request, callOurs) => {
  const { variant, paddingManifests, input } = request.input!;
  if (paddingManifests > 0) {
    const { namespace } = request.observed!.composite!.resource!.spec.gateway;
    input.components = [padding(namespace, paddingManifests)];
  }
  if (variant === 'direct' && input.kind === 'Gate')
    request.desired = { composite: undefined, resources: { gateway: DIRECT_GATEWAY } };
  return strip(await callOurs({ ...request, input }), variant);
});
