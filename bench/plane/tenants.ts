// Pools and routes on those clusters. No pod runs: the benchmark writes a Pod's status, and the real endpoints controller reads it.
import { modelRoute, only, servingPool } from '../../test/e2e/fleet/manifests.ts';
import { kinds, type KubeObject, ref, type Workload } from '../../testkit/plane/index.ts';
import { composedBy, PATIENCE } from './clusters.ts';

/** The clusters share an API server, so each has a tenant of its own. */
export const tenantOf = (cluster: string) => `tenant-${cluster}`;

export const poolOn = (cluster: string, name: string, composition?: string, spec: object = {}) =>
  servingPool(tenantOf(cluster), name, { ...composedBy(composition), ...only(cluster), ...spec });

export const routeOf = (pool: KubeObject, name: string, composition?: string) =>
  modelRoute(pool, name, {
    ...composedBy(composition),
    clusterSelector: pool.spec.clusterSelector,
    readiness: { require: 'Serving' },
  });

/** Creates the one Pod with the label `app`, if need be, and says whether it is Ready. */
export async function setPod(
  { kube }: Workload,
  namespace: string,
  app: string,
  ready: boolean,
): Promise<void> {
  await kube.waitFor(ref(kinds.Namespace, namespace), () => true, PATIENCE);
  const pod =
    (await kube.find(ref(kinds.Pod, app, namespace))) ??
    (await kube.apply({
      ...kinds.Pod,
      metadata: { name: app, namespace, labels: { app } },
      spec: { nodeName: 'none', containers: [{ name: app, image: 'registry.invalid/none' }] },
    }));
  const ip = '192.0.2.1';
  const conditions = [{ type: 'Ready', status: ready ? 'True' : 'False' }];
  await kube.patchStatus(pod, { phase: 'Running', podIP: ip, podIPs: [{ ip }], conditions });
}
