// What pools need to know of a stack. It goes into the status, and from there into the InferenceCluster's.
import type { TenantsStatus } from '../../api/statuses.ts';
import { KEY } from '../../function/names.ts';
import type { Component } from './components/component.ts';

export function aboutTenants(components: readonly Component[]): TenantsStatus {
  const enabled = components.filter((each) => each.enabled);
  // A component's manifests do not reserve their namespaces: they are also how an administrator prepares a tenant's.
  const namespaces = enabled.flatMap(({ content }) =>
    content.type === 'chart' ? content.chart.namespace : [],
  );
  return {
    reservedNamespaces: [...new Set(namespaces)].sort(),
    trafficLimits: enabled.some(({ name }) => name === KEY.trafficLimits),
  };
}
