// A pool on one cluster: first the namespace, then the Service and the InferencePool, and then the observers.
import type { PoolSpec } from '../../api/fleet-spec.ts';
import type { PoolCluster } from '../../api/statuses.ts';
import type { Cluster } from '../../fleet/cluster.ts';
import { type ClusterKey, keyOf } from '../../fleet/keys.ts';
import { type Namespace, namespaceOn } from '../../fleet/namespace.ts';
import { type DesiredEntry, place, type Placed } from '../../fleet/place.ts';
import type { Diagnosis } from '../../fleet/states.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { inferencePoolOf } from '../../resources/inference-pool.ts';
import { objectOf } from '../../resources/object.ts';
import { serviceNameOf, serviceOf } from '../../resources/service.ts';
import { InferencePoolView } from '../../resources/views/inference-pool.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ServiceView } from '../../resources/views/service.ts';
import { wakeOf, withWake } from '../../resources/wake.ts';
import { backendsInUse, type InUse } from './backend.ts';
import { diagnose } from './diagnose.ts';
import type { Pods } from './observers.ts';
import type { PlacedRoute } from './routes.ts';
import { grantTrafficLimits } from './traffic-limits.ts';
import { watch } from './watch.ts';

export interface PoolRequest {
  readonly xr: NamespacedXr;
  readonly spec: PoolSpec;
  readonly name: string;
  /** Undefined if nothing is known of the cluster. What is there is then carried forward. */
  readonly cluster: Cluster | undefined;
  /** The cluster's entry in the pool's last status. */
  readonly before: PoolCluster | undefined;
  /** The pool's routes on this cluster. Undefined until the lookup is answered. */
  readonly routes: readonly PlacedRoute[] | undefined;
}

export interface PoolOnCluster extends Diagnosis {
  readonly name: string;
  readonly resources: readonly DesiredEntry[];
  /** Undefined if it is ready. */
  readonly whyNotReady: string | undefined;
  readonly inConflict: boolean;
  /** Whether the pool may not enter its namespace there. */
  readonly isRefused: boolean;
  /** Set if routes are to send requests to the Service. */
  readonly service: PoolCluster['service'];
  readonly healthPort: number | undefined;
}

export function poolOn(request: PoolRequest): PoolOnCluster {
  const { xr, spec, name, cluster, before } = request;
  const inUse = backendsInUse(before, request.routes);
  const namespace = namespaceOn(xr, name, cluster);
  const grant = grantTrafficLimits(xr, name, cluster, namespace.ready);
  const watched = watch(xr, spec, name, cluster?.config);
  const service = placeService(request, namespace, inUse);
  const inferencePool = placeInferencePool(request, namespace, inUse, watched.picker);
  const whyNot = (placed: Placed | undefined): string | undefined =>
    placed?.ready
      ? placed.error
      : (placed?.conflict ?? placed?.error ?? placed?.delay ?? namespace.whyWaiting);

  const hasPicker = spec.endpointPickerRef !== undefined;
  const pickerWorks = inferencePool?.ready === true && watched.picker === 'someReady';
  const viaService = hasPicker ? inUse.service && !pickerWorks : service?.ready === true || !inferencePool;
  const backend = viaService ? service : inferencePool;
  const { state, why } = diagnose({
    spec,
    cluster,
    before,
    service,
    backend,
    whyNoBackend: whyNot(backend),
    servers: watched.servers,
    picker: viaService ? undefined : watched.picker,
    inferencePool: viaService
      ? undefined
      : ObjectView.observed(xr.call, keyOf('pool', name).text)?.snapshotAs(InferencePoolView),
  });

  // With a picker, the pool works without the Service, which then only finds the model servers.
  const whyNotReady = namespace.refusal ?? service?.conflict ?? whyNot(hasPicker ? inferencePool : service);
  const placed = [service, inferencePool].flatMap((each) => each ?? []);
  const objects = placed
    .flatMap(({ resources }) => resources)
    .map(([key, { resource, ready }]): DesiredEntry => [key, { resource, ready: ready || !whyNotReady }]);
  return {
    name,
    state,
    why: why ?? (hasPicker && viaService ? 'routes bypass the picker until it is Ready' : grant.failure),
    resources: [...namespace.resources, ...grant.resources, ...objects, ...watched.resources],
    whyNotReady,
    inConflict: (service?.conflict ?? (hasPicker ? inferencePool?.conflict : undefined)) !== undefined,
    isRefused: namespace.refusal !== undefined,
    service: viaService ? { name: serviceNameOf(xr.name), ports: usablePorts(request) } : undefined,
    healthPort: viaService || !service || service.conflict ? undefined : healthPortOf(request, service),
  };
}

/** A new object waits for the namespace. In a refused namespace nothing is edited, so the pool cannot select other pods. */
function mayWrite({ call }: NamespacedXr, key: ClusterKey, { ready, refusal }: Namespace): boolean {
  return ready || (refusal === undefined && call.observed.has(key.text));
}

function placeService(
  { xr, spec, name, cluster }: PoolRequest,
  namespace: Namespace,
  inUse: InUse,
): Placed | undefined {
  const key = keyOf('service', name);
  const observed = ObjectView.observed(xr.call, key.text);
  const oldPorts = observed?.manifestAs(ServiceView).ports.filter((port) => inUse.isPortInUse(port)) ?? [];
  const ports = [...new Set([...spec.targetPorts.map(({ number }) => number), ...oldPorts])];
  const manifest = serviceOf({ name: serviceNameOf(xr.name), namespace: xr.namespace }, spec, ports);
  const object =
    cluster?.config && mayWrite(xr, key, namespace) ? objectOf(manifest, cluster.config) : undefined;
  return place(xr, { key, cluster, object, uses: ['config'] });
}

/** The spec's ports, once the live Service has them all. Until then, routes keep to the ports that they were given. */
function usablePorts({ xr, spec, name, before }: PoolRequest): number[] {
  const wanted = spec.targetPorts.map(({ number }) => number);
  const live = livePorts(xr, name);
  return wanted.every((port) => live.includes(port)) ? wanted : (before?.service?.ports ?? wanted);
}

/** Only a cluster that checks keys has rules for health checks. */
function healthPortOf(
  { xr, spec, name, cluster, before, routes }: PoolRequest,
  service: Placed,
): number | undefined {
  // A restore loses the pool's status together with the Service's, and then only the routes know the port.
  const inUse = before?.healthPort ?? routes?.flatMap(({ healthPorts }) => healthPorts)[0];
  if (!(cluster?.checksKeys ?? inUse)) return undefined;
  if (!service.ready) return inUse;
  const live = livePorts(xr, name);
  return spec.targetPorts.map(({ number }) => number).find((port) => live.includes(port)) ?? inUse;
}

function livePorts({ call }: NamespacedXr, cluster: string): readonly number[] {
  return ObjectView.observed(call, keyOf('service', cluster).text)?.snapshotAs(ServiceView)?.ports ?? [];
}

function placeInferencePool(
  { xr, spec, name, cluster }: PoolRequest,
  namespace: Namespace,
  inUse: InUse,
  picker: Pods | undefined,
): Placed | undefined {
  const key = keyOf('pool', name);
  const request = { key, cluster, uses: ['config', 'stack'] } as const;
  if (!spec.endpointPickerRef)
    return inUse.inferencePool ? place(xr, { ...request, object: undefined }) : undefined;

  const manifest = inferencePoolOf({ name: xr.name, namespace: xr.namespace }, spec);
  const object = cluster?.config && mayWrite(xr, key, namespace) && objectOf(manifest, cluster.config);
  // A controller's verdict on the InferencePool can change when the picker's Service comes or goes.
  return place(xr, {
    ...request,
    object: object ? withWake(object, picker && wakeOf({ picker })) : undefined,
  });
}
