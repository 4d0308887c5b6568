// Pods, the Endpoints that Kubernetes keeps for them, and whether a request would get an answer.
import { conditionOf } from './objects.ts';
import { manifest, tenantNamespace } from './samples.ts';
import { clone } from './values.ts';
import type { Workload } from './workload.ts';

const PICKER_PORT = 9002;

const isReady = (pod: any) => conditionOf(pod, 'Ready')?.status === 'True';

function podsIn(cluster: Workload, namespace: string, selector: object): any[] {
  const matches = (labels: any = {}) =>
    Object.entries(selector).every(([key, value]) => labels[key] === value);
  return cluster
    .all()
    .filter(
      ({ kind, metadata }) => kind === 'Pod' && metadata.namespace === namespace && matches(metadata.labels),
    );
}

/** What the endpoints controller keeps under a Service's name. A Service with no selector gets none. */
export function endpointsOf(cluster: Workload, service: any): any {
  if (!service?.spec?.selector) return undefined;
  const { name, namespace, uid } = service.metadata;
  const pods = podsIn(cluster, namespace, service.spec.selector);
  const listed = (ready: boolean) => {
    const some = pods.filter((pod) => isReady(pod) === ready);
    return some.length > 0 ? some.map((pod) => ({ targetRef: { name: pod.metadata.name } })) : undefined;
  };
  return clone({
    apiVersion: 'v1',
    kind: 'Endpoints',
    metadata: { name, namespace, uid },
    subsets: pods.length > 0 ? [{ addresses: listed(true), notReadyAddresses: listed(false) }] : undefined,
  });
}

/** Replaces the pods that have the label `app`, in a namespace that is open to pools. */
export function scale(
  cluster: Workload,
  app: string,
  ready: number,
  { unready = 0, namespace = 'ml' } = {},
): void {
  for (const pod of podsIn(cluster, namespace, { app })) cluster.delete(pod);
  const pods = Array.from({ length: ready + unready }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: `${app}-${index}`, namespace, labels: { app } },
    status: { conditions: [{ type: 'Ready', status: index < ready ? 'True' : 'False' }] },
  }));
  cluster.put(tenantNamespace(namespace), ...pods);
}

/** Starts the picker that the sample `servingPool(pool)` names, with its Service. */
export function startPicker(cluster: Workload, pool: string, namespace = 'ml'): void {
  const app = `${pool}-picker`;
  scale(cluster, app, 1, { namespace });
  cluster.put({
    ...manifest('Service', app, namespace),
    spec: { selector: { app }, ports: [{ port: PICKER_PORT }] },
  });
}

/** Starts a model server and a picker for the sample `servingPool(pool)`. */
export function startServing(cluster: Workload, pool: string, namespace = 'ml'): void {
  scale(cluster, pool, 1, { namespace });
  startPicker(cluster, pool, namespace);
}

/** Whether every request to this HTTPRoute would reach a Ready model server. Its Gateway is taken to work, and its key to be right. */
export function answers(cluster: Workload, route: string, namespace = 'ml'): boolean {
  const get = (kind: string, name: string) => cluster.get(`${kind} ${namespace}/${name}`);
  const serves = (selector: object) => podsIn(cluster, namespace, selector).some(isReady);
  const reaches = (name: string, port: number) => {
    const { selector, ports = [] } = get('Service', name)?.spec ?? {};
    return ports.some((each: any) => each.port === port) && serves(selector);
  };
  const works = ({ kind, name, port, weight }: any) => {
    if (weight === 0) return true;
    if (kind === 'Service') return reaches(name, port);
    const { selector, endpointPickerRef: picker } = get('InferencePool', name)?.spec ?? {};
    return picker !== undefined && serves(selector.matchLabels) && reaches(picker.name, picker.port.number);
  };
  return get('HTTPRoute', route)?.spec.rules?.[0].backendRefs?.every(works) ?? false;
}
