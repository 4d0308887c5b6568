// A route sends requests to its pool's InferencePool, which asks the picker, or else straight to the pool's Service. The
// pool says which in its status, for each cluster. See steps/pool/backend.ts.
import type { PoolCluster } from '../api/statuses.ts';
import { serviceNameOf } from '../resources/service.ts';
import type { Backend } from '../resources/views/http-route.ts';

export function backendOf(pool: string, entry: PoolCluster | undefined): Backend {
  return entry?.service
    ? { kind: 'Service', ...entry.service }
    : { kind: 'InferencePool', name: pool, ports: [] };
}

/** Both kinds of backend lead to the name of their pool's Service, so that name stands for the pool. */
export function poolServiceOf({ kind, name }: Backend): string {
  return kind === 'Service' ? name : serviceNameOf(name);
}

export function belongsTo(backend: Backend | undefined, pool: string): boolean {
  return backend?.name === (backend?.kind === 'Service' ? serviceNameOf(pool) : pool);
}
