// What pools, routes and services need to know of a stack. It goes into the status, and from there into the InferenceCluster's.
import type { Exposure, TenantsStatus } from '../../api/statuses.ts';
import { KEY } from '../../function/names.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { ServingStackView } from '../../resources/views/serving-stack.ts';
import type { Component } from './components/component.ts';
import type { Abilities } from './door/abilities.ts';
import { asksForPublic } from './exposure/public.ts';
import type { Stack } from './stack.ts';

export function aboutTenants(
  stack: Stack,
  components: readonly Component[],
  { apiKeys, frontDoor }: Abilities,
  exposure: Exposure | undefined,
): TenantsStatus {
  const enabled = components.filter((each) => each.enabled);
  // A component's manifests do not reserve their namespaces: they are also how an administrator prepares a tenant's.
  const namespaces = enabled.flatMap(({ content }) =>
    content.type === 'chart' ? content.chart.namespace : [],
  );
  // A cluster that was Public takes routes with no key again only once its load balancer has closed.
  const isClosing =
    exposure === undefined && xrOf(stack.call).as(ServingStackView).tenants?.keysOnly === true;
  return {
    reservedNamespaces: [...new Set(namespaces)].sort(),
    trafficLimits: enabled.some(({ name }) => name === KEY.trafficLimits),
    apiKeys,
    frontDoor,
    keysOnly: asksForPublic(stack) || isClosing ? true : undefined,
    caBundle: stack.spec.gateway?.caBundle,
  };
}
