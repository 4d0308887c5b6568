// A control plane with many InferenceClusters, which all reach one workload API server.
import {
  eventually,
  isTrue,
  kinds,
  type KubeObject,
  type Plane,
  ref,
  WITHOUT_CONTROLLER,
  type Workload,
} from '../../testkit/plane/index.ts';
import { OWNED_BY_A_GATEWAY } from '../../testkit/plane/stand-ins/gateway.ts';

export interface Fleet {
  plane: Plane;
  workload: Workload;
  /** Each is an InferenceCluster, its GatewayClass, and the namespace of its Gateway. */
  names: string[];
}

export const PATIENCE = 900_000;

const cluster = (name: string, workload: Workload): KubeObject => ({
  ...ref(kinds.InferenceCluster, name),
  spec: {
    ...WITHOUT_CONTROLLER,
    namespace: 'default',
    secrets: [{ type: 'Kubeconfig', name: workload.name, key: 'kubeconfig' }],
    gateway: { namespace: name, className: name },
  },
});

/** Follows the latest version of each object of a kind, so that waiting costs the API server nothing. */
export async function follow(plane: Plane, kind: typeof kinds.InferenceCluster) {
  const latest = new Map<string, KubeObject>();
  const stop = await plane.kube.watch(kind, (object) => latest.set(object.metadata.name, object));
  return { all: () => [...latest.values()], stop };
}

/** Creates all the clusters at once, with a load balancer that answers at once. Gives the seconds until all are Schedulable. */
export async function install({ plane, workload, names }: Fleet): Promise<number> {
  await workload.envoyGateway.install();
  let assigned = 0;
  await workload.kube.watch(
    kinds.Service,
    (service, type) => {
      if (type !== 'ADDED') return;
      assigned += 1;
      const ingress = [{ ip: `10.0.${assigned >> 8}.${assigned & 255}` }];
      void workload.kube.patchStatus(service, { loadBalancer: { ingress } });
    },
    { labels: OWNED_BY_A_GATEWAY },
  );

  const clusters = await follow(plane, kinds.InferenceCluster);
  const start = Date.now();
  await Promise.all(names.map((name) => plane.kube.apply(cluster(name, workload))));
  const check = () => {
    const count = clusters.all().filter((each) => isTrue(each, 'Schedulable')).length;
    if (count < names.length) throw new Error(`${count} of ${names.length} are.`);
  };
  await eventually(check, PATIENCE, 'all clusters to be Schedulable');
  clusters.stop();
  return (Date.now() - start) / 1000;
}
