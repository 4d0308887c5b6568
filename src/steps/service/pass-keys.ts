// Whether a front door passes callers' keys on to a route's clusters. One rule serves them all, so it does for all or for none.
// A key may go only to a Gateway that is sure to remove it, as the route may be open there by the time it arrives.
import type { Endpoint } from '../../api/statuses.ts';
import type { InferenceClusterView } from '../../resources/views/inference-cluster.ts';
import type { ModelRouteView } from '../../resources/views/model-route.ts';

export type Clusters = ReadonlyMap<string | undefined, InferenceClusterView>;

/** After a route has dropped `access: Key`, this goes on for its last keyed endpoints, unless that would shut out an open one. */
export function passesKeys(route: ModelRouteView, clusters: Clusters): boolean {
  const wouldBeShutOut = (endpoint: Endpoint): boolean => endpoint.ready && !removesKeys(endpoint, clusters);
  return route.asksForKey || (route.needsKey && !route.endpoints.some(wouldBeShutOut));
}

/** Undefined if the endpoint can take the front door's requests. */
export function whyKeysBar(endpoint: Endpoint, clusters: Clusters, passes: boolean): string | undefined {
  if (!passes)
    return endpoint.keys === undefined
      ? undefined
      : 'it still asks for a key, which the route no longer does';
  return removesKeys(endpoint, clusters)
    ? undefined
    : "its Gateway does not check keys, and could pass them to the model servers; read the route's conditions";
}

/** The cluster's status says so. While that is lost the endpoint does, as a keyed one is NotRouted if the script does not run. */
function removesKeys({ cluster, keys, state }: Endpoint, clusters: Clusters): boolean {
  const tenants = clusters.get(cluster)?.tenants;
  return tenants ? tenants.apiKeys?.ready === true : keys !== undefined && state !== 'NotRouted';
}
