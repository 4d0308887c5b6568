// An observer is an Object that reads one object on a workload cluster, and never writes. It has no readiness query,
// because provider-kubernetes honours a poll interval only while an Object is Ready.
import { ANNOTATION } from '../function/names.ts';
import type { Json, JsonObject } from '../util/json.ts';
import { annotated } from './metadata.ts';
import { OBJECT } from './object.ts';
import type { ObjectView } from './views/object.ts';
import { type WakeFacts, wakeOf, withWake } from './wake.ts';

export interface Observer {
  /** The object to read. */
  readonly of: { readonly [Field in 'apiVersion' | 'kind' | 'name' | 'namespace']?: string | undefined };
  readonly providerConfigRef: Json | undefined;
  /** Zero leaves the poll to the provider, which is the default. */
  readonly pollSeconds?: number;
  readonly wake?: WakeFacts;
  /** The Object's own group and version, if it is not to be a namespaced Object. */
  readonly apiVersion?: string | undefined;
  /** The Object's own namespace, which only a cluster-scoped XR has to give. */
  readonly namespace?: string | undefined;
}

export function observerOf(observer: Observer): JsonObject {
  const {
    of,
    providerConfigRef,
    pollSeconds = 0,
    wake,
    apiVersion = OBJECT.apiVersion,
    namespace,
  } = observer;
  const manifest = {
    apiVersion: of.apiVersion,
    kind: of.kind,
    metadata: { name: of.name, namespace: of.namespace },
  };
  const object = {
    apiVersion,
    kind: OBJECT.kind,
    metadata: namespace === undefined ? undefined : { namespace },
    spec: { managementPolicies: ['Observe'], providerConfigRef, forProvider: { manifest } },
  };
  const poll = { [ANNOTATION.pollInterval]: pollSeconds > 0 ? `${pollSeconds}s` : undefined };
  return withWake(annotated(object, poll), wake && wakeOf(wake));
}

/**
 * The reconcile that first finds an observer's target adds the provider's finalizer, and that write discards the snapshot.
 * The watch has nothing more to report, so unless the observer is woken, its first snapshot comes with a poll 30 s later.
 */
export function hasLostSnapshot(observer: ObjectView | undefined): boolean {
  return (
    observer?.onlyObserves === true && observer.condition('Synced')?.status === true && !observer.snapshot
  );
}
