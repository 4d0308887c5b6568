// Routes send requests to the InferencePool if the pool has a picker, and to the Service if it has none. When a picker or
// a port is added or removed, no request may be lost, so each change goes in this order:
//   1. The pool creates the new backend, and waits until it works.
//   2. It names that backend in its status, and each route edits its HTTPRoute.
//   3. Once no HTTPRoute uses the old backend, the pool removes it.
import type { PoolCluster } from '../../api/statuses.ts';
import type { PlacedRoute } from './routes.ts';

/** What the routes on one cluster still need. */
export interface InUse {
  readonly inferencePool: boolean;
  readonly service: boolean;
  isPortInUse(port: number): boolean;
}

/** `before` is the cluster's entry in the pool's last status. `routes` is undefined until the lookup is answered. */
export function backendsInUse(
  before: PoolCluster | undefined,
  routes: readonly PlacedRoute[] | undefined,
): InUse {
  if (!routes)
    return { inferencePool: true, service: before?.service !== undefined, isPortInUse: () => true };
  const backends = routes.flatMap((route) => route.backends);
  // Until a Gateway has accepted an edit, its proxies may still use the old backend. And a new route may be about to use
  // the backend that the last status named.
  const settled = routes.every((route) => route.settled);
  const ports = [
    ...[...backends, before?.service].flatMap((each) => each?.ports ?? []),
    ...routes.flatMap(({ healthPorts }) => healthPorts),
    before?.healthPort,
  ];
  return {
    inferencePool: !settled || !before?.service || backends.some(({ kind }) => kind === 'InferencePool'),
    service: backends.some(({ kind }) => kind === 'Service'),
    isPortInUse: (port) => !settled || ports.includes(port),
  };
}
