// A pool learns whether its model servers and its picker have a Ready pod from the Endpoints of their Services. Unlike
// pods and EndpointSlices, those have a name that is known, which an Object needs. An observer watches each.
import { type DesiredEntry, named } from '../../fleet/place.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { carryForward } from '../../resources/carry.ts';
import { healthOf } from '../../resources/health.ts';
import { watching } from '../../resources/object.ts';
import { hasLostSnapshot, observerOf } from '../../resources/observer.ts';
import type { ProviderConfigRef } from '../../resources/provider-config.ts';
import { EndpointsView } from '../../resources/views/endpoints.ts';
import { ObjectView } from '../../resources/views/object.ts';
import type { WakeFacts } from '../../resources/wake.ts';

/** What an observer says of the pods behind a Service. */
export type Pods = 'someReady' | 'noneReady' | 'noEndpoints' | 'outOfSight' | 'notReported';

export function podsOf({ call }: NamespacedXr, key: string, service: string): Pods {
  const observer = ObjectView.observed(call, key);
  const synced = observer?.condition('Synced');
  const isAboutIt = observer?.manifest.name === service && synced !== undefined && observer.isCurrent(synced);
  if (!isAboutIt) return 'notReported';
  // After an error the observer stays Ready and keeps its last snapshot, so the error comes first.
  const { error } = healthOf(observer);
  if (error !== undefined) return observer.missesTarget ? 'noEndpoints' : 'outOfSight';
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
  /** The provider looks at once when these change. */
  readonly wake: WakeFacts;
}

/** An observer always counts as ready: a pool is Ready with no pods, as people start them once it is. */
export function observe(xr: NamespacedXr, request: ObserverRequest): DesiredEntry[] {
  const { key, service, config, pollSeconds } = request;
  const observed = ObjectView.observed(xr.call, key);
  const wake = hasLostSnapshot(observed) ? { ...request.wake, snapshot: undefined } : request.wake;
  const of = { apiVersion: 'v1', kind: 'Endpoints', name: service, namespace: xr.namespace };
  const resource = config
    ? named(xr.call, key, watching(observerOf({ of, providerConfigRef: config, pollSeconds, wake })))
    : observed && carryForward(observed);
  return resource ? [[key, { resource, ready: true }]] : [];
}
