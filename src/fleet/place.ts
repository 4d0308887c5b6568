// The Object that a pool, a route or a service has on one cluster, and the Usages that let it be deleted cleanly.
import type { Call } from '../function/call.ts';
import { ANNOTATION } from '../function/names.ts';
import type { Desired } from '../function/plan.ts';
import { findClusterUidObserver } from '../ownership/cluster-uid.ts';
import { advance } from '../ownership/lifecycle.ts';
import { type Claimant, ownerOf } from '../ownership/mark.ts';
import { carryForward } from '../resources/carry.ts';
import { annotated, labelled } from '../resources/metadata.ts';
import { composedName } from '../resources/naming.ts';
import { OBJECT, watching } from '../resources/object.ts';
import { CLUSTER_CONFIG } from '../resources/provider-config.ts';
import { saysManifestIsRefused } from '../resources/provider-errors.ts';
import { restorePolicies } from '../resources/set-policies.ts';
import { usageKey, usageOf } from '../resources/usage.ts';
import { ObjectView } from '../resources/views/object.ts';
import { xrOf } from '../resources/views/resource.ts';
import { merge } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';
import type { Cluster } from './cluster.ts';
import type { ClusterKey, Used } from './keys.ts';
import { clusterLabels } from './labels.ts';
import { errorForTenant } from './tenant-errors.ts';
import type { NamespacedXr } from './xr.ts';

/** Once Ready, an Object is looked at only every ten minutes, and the status that it shows would be that old. */
const POLL_INTERVAL = '60s';

export interface Placed {
  /** The Object, and its Usages. */
  readonly resources: readonly DesiredEntry[];
  readonly ready: boolean;
  /** Names the object that is someone else's, and its owner. */
  readonly conflict: string | undefined;
  /** While the Object is on its way to owning its target: its phase, and what it waits for. */
  readonly delay: string | undefined;
  /** The provider's error, as far as a tenant may see it. */
  readonly error: string | undefined;
  /** True if that error is about anything but the manifest, so that nothing is known of the object. */
  readonly outOfSight: boolean;
}

export type DesiredEntry = readonly [key: string, desired: Desired];

export interface PlaceRequest {
  readonly key: ClusterKey;
  /** Undefined if nothing is known of the cluster. */
  readonly cluster: Cluster | undefined;
  /** The Object as it should be. Undefined if that cannot be worked out, and the observed one is carried forward. */
  readonly object: JsonObject | undefined;
  readonly uses: readonly Used[];
}

/** With no `cluster`, nothing is known of it, or the XR is leaving it. */
export function claimantOn({ call }: NamespacedXr, clusterName: string, cluster?: Cluster): Claimant {
  return {
    owner: ownerOf(xrOf(call), clusterName),
    role: 'tenant',
    adopts: cluster?.adoptOrphans ? 'OwnOrphans' : 'Nothing',
    clusterObserver: () => cluster && findClusterUidObserver(call, cluster.stack),
  };
}

export function named(call: Call, key: string, object: JsonObject): JsonObject {
  return merge(object, { metadata: { name: composedName(call, key) } });
}

/** Undefined if there is no Object to compose. */
export function place(
  xr: NamespacedXr,
  { key: clusterKey, cluster, object, uses }: PlaceRequest,
): Placed | undefined {
  const { call } = xr;
  const { text: key, cluster: clusterName } = clusterKey;
  const observed = ObjectView.observed(call, key);
  const wanted = object ? named(call, key, object) : observed && restorePolicies(carryForward(observed));
  if (!wanted) return undefined;

  // An Object with a readiness query, such as an HTTPRoute's, waits for a controller's answer, which can also change later.
  const followed = ObjectView.of(wanted).celQuery === undefined ? wanted : watching(wanted);
  const described = labelled(
    annotated(followed, {
      [ANNOTATION.pollInterval]: POLL_INTERVAL,
      [ANNOTATION.clusterSelector]: cluster?.selectedBy,
    }),
    cluster ? clusterLabels(clusterName, cluster.deletionPolicy) : {},
  );
  const claimant = claimantOn(xr, clusterName, cluster);
  const { phase, resource, ready, conflict, delay, error } = advance(call, claimant, {
    resource: described,
    observed,
  });
  const usages = cluster ? usagesOf(call, key, cluster, uses) : [];
  return {
    resources: phase === 'Withheld' ? [] : [[key, { resource, ready }], ...usages],
    ready,
    conflict,
    delay,
    error: error && errorForTenant(error),
    outOfSight: error !== undefined && !saysManifestIsRefused(error),
  };
}

/** These do not replay a deletion while the cluster lives. See resources/usage.ts, and leave.ts. */
function usagesOf(
  call: Call,
  key: string,
  { config, stack }: Cluster,
  uses: readonly Used[],
): DesiredEntry[] {
  const user = { ...OBJECT, name: composedName(call, key) };
  const references = { config: config && { ...CLUSTER_CONFIG, name: config.name, namespace: '' }, stack };
  return uses.flatMap((used): DesiredEntry[] => {
    const [of, usage] = [references[used], usageKey(used, key)];
    return of ? [[usage, { resource: named(call, usage, usageOf(of, user, false)), ready: true }]] : [];
  });
}
