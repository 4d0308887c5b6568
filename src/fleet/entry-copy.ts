// A pool's status changes with each of its routes and each of its clusters, and Crossplane then runs every XR that has looked
// the pool up. So the pool also copies each cluster's entry into an annotation of its Service's Object for that cluster.
// A route that serves looks up only those Objects, and is not run for what happens elsewhere in the pool.
//
// A changed annotation also wakes the provider. So a copy has no time and no message, which could change on every pass, and
// there is none until the pool has served on the cluster.
import * as z from 'zod';
import { type PoolCluster, poolCluster } from '../api/statuses.ts';
import type { Call } from '../function/call.ts';
import { answerTo, lookupOf } from '../function/lookup.ts';
import { ANNOTATION } from '../function/names.ts';
import type { ResourceType } from '../function/plan.ts';
import { annotated } from '../resources/metadata.ts';
import { newName } from '../resources/naming.ts';
import { OBJECT } from '../resources/object.ts';
import { ResourceView } from '../resources/views/resource.ts';
import { withField } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';
import { clustersOf, keyOf } from './keys.ts';
import type { DesiredEntry } from './place.ts';
import type { NamespacedXr } from './xr.ts';

const entryCopy = poolCluster
  .pick({ ready: true, state: true, service: true, healthPort: true })
  .extend({ hasMessage: z.boolean(), pollSeconds: z.number().positive() });
export type EntryCopy = z.infer<typeof entryCopy>;

/** `resources` are the pool's on the entry's cluster. */
export function withEntryCopy(
  call: Call,
  resources: readonly DesiredEntry[],
  { name, ready, state, service, healthPort, message }: PoolCluster,
  pollSeconds: number,
): readonly DesiredEntry[] {
  const holder = keyOf('service', name).text;
  const hasCopy = ResourceView.observed(call, holder)?.annotation(ANNOTATION.poolEntry) !== undefined;
  if (state !== 'Serving' && !hasCopy) return resources;
  const copy: EntryCopy = {
    ready,
    state,
    service,
    healthPort,
    hasMessage: message !== undefined,
    pollSeconds,
  };
  const annotations = { [ANNOTATION.poolEntry]: JSON.stringify(copy) };
  return resources.map(([key, desired]) =>
    key === holder
      ? [key, { ...desired, resource: annotated(desired.resource, annotations) }]
      : [key, desired],
  );
}

/** For an Object on a cluster that the pool is leaving, and so has no entry for. */
export function withoutEntryCopy(object: JsonObject): JsonObject {
  return withField(object, ['metadata', 'annotations', ANNOTATION.poolEntry], undefined);
}

/** For each cluster that a route is on, the copy that this pool keeps there. Undefined where none is known. */
export function findEntryCopies(
  { call, namespace, objects }: NamespacedXr,
  poolType: ResourceType,
  pool: string,
): Map<string, EntryCopy | undefined> {
  const { group, kind } = ResourceView.of({ ...poolType });
  const copyOn = (cluster: string): EntryCopy | undefined => {
    const name = newName({ group, kind, name: pool }, keyOf('service', cluster).text);
    const [found] = answerTo(call, lookupOf('pool-entry', { ...OBJECT, namespace, match: { name } })) ?? [];
    const object = found && new ResourceView(found);
    // No pool updates an Object that it has dropped, or that has lost its owner, as in a restore.
    const isKeptCurrent = object?.controllerUid !== undefined && !object.isBeingDeleted;
    return isKeptCurrent ? parseCopy(object.annotation(ANNOTATION.poolEntry)) : undefined;
  };
  return new Map(clustersOf(objects).map((cluster) => [cluster, copyOn(cluster)]));
}

function parseCopy(text: string | undefined): EntryCopy | undefined {
  try {
    return text === undefined ? undefined : entryCopy.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
