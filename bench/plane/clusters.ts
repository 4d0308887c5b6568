// InferenceClusters with the gateway-only stack, which all share one workload API server and its Envoy Gateway.
import {
  kinds,
  type KubeObject,
  type Plane,
  ref,
  tally,
  WITHOUT_CONTROLLER,
  type Workload,
} from '../../testkit/plane/index.ts';
import { OWNED_BY_A_GATEWAY } from '../../testkit/plane/stand-ins/gateway.ts';

export const PATIENCE = 300_000;

/** After an install, each Object is polled once more at the 30 s of one that is not Ready. */
export const SETTLE_MS = 35_000;

export interface Shared {
  plane: Plane;
  workload: Workload;
}

/** The fields of a spec that choose a Composition. With none, the XRD's default applies. */
export const composedBy = (name: string | undefined) =>
  name ? { crossplane: { compositionRef: { name } } } : {};

/** Its name is also its label `site`, its GatewayClass, and its namespace on both sides. */
export async function addCluster(
  { plane, workload }: Shared,
  name: string,
  composition?: string,
): Promise<KubeObject> {
  // The provider acts as a user of the cluster's name, so that the audit log tells the clusters apart.
  await workload.kube.apply({
    ...ref(kinds.ClusterRoleBinding, name),
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'cluster-admin' },
    subjects: [{ kind: 'User', name }],
  });
  await plane.writeKubeconfig(workload, name, 'workload', name);
  return plane.kube.apply({
    ...kinds.InferenceCluster,
    metadata: { name, labels: { site: name } },
    spec: {
      ...composedBy(composition),
      ...WITHOUT_CONTROLLER,
      namespace: name,
      secrets: [{ type: 'Kubeconfig', name: 'workload', key: 'kubeconfig' }],
      // With no hold, taking the address away returns the cluster to where it was before its first.
      gateway: { namespace: name, className: name, address: { holdSeconds: 0 } },
    },
  });
}

/** Plays a cloud that gives each Gateway's Service an address at once. */
export async function answerLoadBalancers({ kube }: Workload): Promise<void> {
  let assigned = 0;
  await kube.watch(
    kinds.Service,
    (service, type) => {
      if (type !== 'ADDED') return;
      assigned += 1;
      const ingress = [{ ip: `10.0.${assigned >> 8}.${assigned & 255}` }];
      void kube.patchStatus(service, { loadBalancer: { ingress } });
    },
    { labels: OWNED_BY_A_GATEWAY },
  );
}

export interface Window {
  since: number;
  until: number;
}

/**
 * Requests a minute: all that a cluster's kubeconfig made, and those on the control plane about one namespace and what
 * is named after it. Watches and leases are not counted.
 */
export async function requestRates(
  { plane, workload }: Shared,
  window: Window,
  cluster: string,
  namespace = cluster,
) {
  const onControl = (await plane.requests(window)).filter(
    (request) => request.namespace === namespace || request.name?.startsWith(namespace),
  );
  const onWorkload = await workload.requests({ ...window, as: cluster });
  const perMinute = (count: number) => (count * 60_000) / (window.until - window.since);
  const { reads, writes } = tally(onControl);
  return {
    controlReads: perMinute(reads),
    controlWrites: perMinute(writes),
    workload: perMinute(onWorkload.length),
    total: perMinute(onControl.length + onWorkload.length),
  };
}
