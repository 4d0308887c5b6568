// Whether a pool can answer requests on one cluster. The rules are tried in order, and the first that applies decides.
import type { PoolSpec } from '../../api/fleet-spec.ts';
import type { PoolCluster } from '../../api/statuses.ts';
import { type Cluster, whyNoWayIn } from '../../fleet/cluster.ts';
import type { Placed } from '../../fleet/place.ts';
import type { Diagnosis } from '../../fleet/states.ts';
import { CANNOT_SYNC } from '../../fleet/tenant-errors.ts';
import { clip, quote } from '../../function/message.ts';
import type { Parent } from '../../resources/views/http-route.ts';
import type { InferencePoolView } from '../../resources/views/inference-pool.ts';
import { byText } from '../../util/text.ts';
import type { Pods } from './observers.ts';

export interface Evidence {
  readonly spec: PoolSpec;
  readonly cluster: Cluster | undefined;
  /** The cluster's entry in the pool's last status. */
  readonly before: PoolCluster | undefined;
  readonly service: Placed | undefined;
  /** The Service or the InferencePool, whichever routes are to send requests to. */
  readonly backend: Placed | undefined;
  readonly whyNoBackend: string | undefined;
  readonly servers: Pods;
  /** These two are undefined if routes do not go through a picker. */
  readonly picker: Pods | undefined;
  readonly inferencePool: InferencePoolView | undefined;
}

export function diagnose(evidence: Evidence): Diagnosis {
  const { spec, cluster, before, service, backend, servers, picker } = evidence;
  const failing = backend?.outOfSight === true || servers === 'outOfSight' || picker === 'outOfSight';
  const outOfSight = cluster?.whyOutOfSight ?? (failing ? CANNOT_SYNC : undefined);
  if (outOfSight !== undefined) return { state: 'Unknown', why: outOfSight };

  const unrouted =
    evidence.whyNoBackend ??
    (cluster && whyNoWayIn(cluster)) ??
    refusalOf(evidence.inferencePool, cluster?.gateway);
  if (unrouted !== undefined) return { state: 'NotRouted', why: unrouted };

  const unwatched = service?.conflict ?? service?.error;
  if (unwatched !== undefined)
    return { state: 'Unknown', why: `the Service that finds the model servers fails: ${unwatched}` };

  if (servers === 'noneReady') {
    const labels = Object.entries(spec.selector.matchLabels).map((pair) => pair.join('='));
    const selector = clip(labels.sort().join(), 200);
    return {
      state: 'NoServers',
      why: `no pod with ${selector} is Ready; check selector and the model servers`,
    };
  }
  if (servers === 'noEndpoints') {
    const why =
      "the pool's Service has no Endpoints; if this lasts, check the cluster's endpoints controller";
    return { state: 'NoServers', why };
  }
  // An observer that is new, or has a new target, has yet to look. The state stays as it was meanwhile.
  if (servers === 'notReported' || picker === 'notReported') {
    const state = before?.state ?? 'Unknown';
    return {
      state,
      why: state === 'Serving' ? undefined : 'provider-kubernetes has not reported the pods yet',
    };
  }

  const name = spec.endpointPickerRef?.name ?? '';
  if (picker === 'noEndpoints') {
    const why = `there is no Service ${name} with a selector; create it in the pool's namespace, or correct endpointPickerRef`;
    return { state: 'NoPicker', why };
  }
  if (picker === 'noneReady')
    return { state: 'NoPicker', why: `no pod of Service ${name} is Ready; check the picker` };
  return { state: 'Serving' };
}

/** Endpoints go through the cluster's own Gateway. So if the InferencePool has a status for that one, only it counts. */
function refusalOf(pool: InferencePoolView | undefined, gateway: Parent | undefined): string | undefined {
  const all = pool?.parentStatuses ?? [];
  const own = all.filter(({ namespace, name }) => namespace === gateway?.namespace && name === gateway.name);
  return (own.length > 0 ? own : all)
    .flatMap(({ conditions }) => conditions)
    .filter((each) => each.status === false && (each.type === 'Accepted' || each.type === 'ResolvedRefs'))
    .filter((each) => pool?.isCurrent(each))
    .map(
      ({ type = '', message, reason = '' }) =>
        `the InferencePool has ${type}=False, "${quote(message ?? reason)}"`,
    )
    .sort(byText)[0];
}
