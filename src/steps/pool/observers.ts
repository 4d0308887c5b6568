// A pool learns whether its model servers and its picker have a Ready pod from the Endpoints of their Services. Unlike
// pods and EndpointSlices, those have a name that is known, which an Object needs. Each is read by an observer: an Object
// that never writes. It has no readiness query, as the provider honours a poll interval only while an Object is Ready.
import { type DesiredEntry, named } from '../../fleet/place.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { ANNOTATION } from '../../function/names.ts';
import { carryForward } from '../../resources/carry.ts';
import { healthOf } from '../../resources/health.ts';
import { OBJECT } from '../../resources/object.ts';
import type { ProviderConfigRef } from '../../resources/provider-config.ts';
import { EndpointsView } from '../../resources/views/endpoints.ts';
import { ObjectView } from '../../resources/views/object.ts';
import type { JsonObject } from '../../util/json.ts';

/** What an observer says of the pods behind a Service. */
export type Pods = 'someReady' | 'noneReady' | 'noEndpoints' | 'outOfSight' | 'notReported';

export function podsOf({ call }: NamespacedXr, key: string, service: string): Pods {
  const observer = ObjectView.observed(call, key);
  const synced = observer?.condition('Synced');
  const isAboutIt = observer?.manifest.name === service && synced !== undefined && observer.isCurrent(synced);
  if (!isAboutIt) return 'notReported';
  // After an error the observer stays Ready and keeps its last snapshot, so the error comes first.
  const { error } = healthOf(observer);
  if (error !== undefined)
    return error.includes('external resource does not exist') ? 'noEndpoints' : 'outOfSight';
  const endpoints = observer.snapshotAs(EndpointsView);
  if (endpoints?.name !== service) return 'notReported';
  return endpoints.hasReadyPod ? 'someReady' : 'noneReady';
}

export interface ObserverRequest {
  readonly key: string;
  readonly service: string;
  /** Undefined if it cannot be composed now. One that is observed is then carried forward. */
  readonly config: ProviderConfigRef | undefined;
  readonly pollSeconds: number;
  /** The provider looks at once when this changes. */
  readonly wake: string;
}

/** An observer always counts as ready: a pool is Ready with no pods, as people start them once it is. */
export function observe(xr: NamespacedXr, request: ObserverRequest): DesiredEntry[] {
  const { key, config } = request;
  const observed = ObjectView.observed(xr.call, key);
  // The look that first finds its target adds the finalizer, which loses the snapshot. The next would come 30 s later.
  const lostSnapshot = observed?.condition('Synced')?.status === true && !observed.snapshot;
  const wake = lostSnapshot ? `${request.wake} snapshot=none` : request.wake;
  const resource = config ? observerOf(xr, { ...request, wake }, config) : observed && carryForward(observed);
  return resource ? [[key, { resource, ready: true }]] : [];
}

function observerOf(
  { call, namespace }: NamespacedXr,
  { key, service, pollSeconds, wake }: ObserverRequest,
  providerConfigRef: ProviderConfigRef,
): JsonObject {
  return named(call, key, {
    ...OBJECT,
    metadata: { annotations: { [ANNOTATION.pollInterval]: `${pollSeconds}s`, [ANNOTATION.wake]: wake } },
    spec: {
      managementPolicies: ['Observe'],
      providerConfigRef,
      forProvider: {
        manifest: { apiVersion: 'v1', kind: 'Endpoints', metadata: { name: service, namespace } },
      },
    },
  });
}
