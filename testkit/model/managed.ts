// crossplane-runtime's reconciler of a managed resource, which both providers share.
import { connect, routeOf } from './configs.ts';
import {
  condition,
  conditionOf,
  EXTERNAL_NAME,
  isDeleting,
  isPaused,
  keyOf,
  refTo,
  timestamp,
  withConditions,
} from './objects.ts';
import { type Policy, policyOf } from './policies.ts';
import { helmRelease } from './provider-helm.ts';
import { kubernetesObject } from './provider-kubernetes.ts';
import { same } from './values.ts';
import { type Author, Refused, type Workload } from './workload.ts';
import type { World } from './world.ts';

const FINALIZER = 'finalizer.managedresource.crossplane.io';
const CREATE_PENDING = 'crossplane.io/external-create-pending';
const CREATE_SUCCEEDED = 'crossplane.io/external-create-succeeded';
const MAX_BACKOFF_SECONDS = 60;

/** One reconcile. A provider sets `status` and `ready`, and they are stored at its end. */
export interface Visit {
  world: World;
  object: any;
  policy: Policy;
  author: Author;
  status: any;
  ready?: object;
}

/** What a provider does on the workload cluster. Each method may throw Refused. */
export interface Provider {
  observe(visit: Visit, cluster: Workload): 'missing' | 'outdated' | 'current';
  create(visit: Visit, cluster: Workload): void;
  update(visit: Visit, cluster: Workload): void;
  delete(visit: Visit, cluster: Workload): void;
  /** What a watch shows of the target, if one is alive. Any change to it wakes the provider. */
  watched?(world: World, object: any): object | undefined;
  pollSeconds(object: any): number;
}

interface Result {
  /** Undefined if the provider returns without storing a status. */
  synced?: object;
  /** A retry comes with a backoff. Otherwise the provider is back at its next poll. */
  retry?: boolean;
}

const SUCCESS = { synced: condition('Synced', true, 'ReconcileSuccess') };
const failure = (message: string, retry = true) => ({
  synced: condition('Synced', false, 'ReconcileError', message),
  retry,
});

export const isManaged = (object: any) => object.spec?.forProvider !== undefined;

function providerOf({ apiVersion }: any): Provider | undefined {
  if (apiVersion.startsWith('kubernetes.')) return kubernetesObject;
  return apiVersion.startsWith('helm.') ? helmRelease : undefined;
}

/** Adds the defaults of the providers' CRDs that bear on what may be deleted, and where. */
export function withDefaults(object: any): any {
  if (!isManaged(object) || !providerOf(object)) return object;
  const {
    managementPolicies = ['*'],
    providerConfigRef = { kind: 'ClusterProviderConfig', name: 'default' },
  } = object.spec;
  return { ...object, spec: { ...object.spec, managementPolicies, providerConfigRef } };
}

/** Reconciles if something has woken the provider, or its poll is due. Returns whether it goes straight on. */
export function reconcileManaged(world: World, object: any): boolean {
  const { store, providers } = world;
  const [notes, provider, key] = [store.notesOf(object), providerOf(object), keyOf(object) ?? ''];
  if (providers.frozen.has(key)) return false;
  const { generation, labels, annotations } = object.metadata;
  // Its own status wakes no provider. A change that a test makes to the model's rules does.
  const rules = providers.eager && [
    providers.errors.get(key),
    providers.unready.has(key),
    provider && routeOf(world, object).error,
  ];
  const seen = { generation, labels, annotations, rules };
  const changed = !same(seen, notes.seen);
  const watched = provider?.watched?.(world, object);
  const hasEvent = watched !== undefined && !same(watched, notes.watched);
  const woken = changed || hasEvent || store.now >= notes.due! || (providers.eager && notes.retries! > 0);
  if (!woken && !(providers.eager && provider === kubernetesObject)) return false;

  const author = { resource: refTo(object), key: keyOf(object), xr: notes.composer };
  const visit: Visit = { world, object, policy: policyOf(object), author, status: { ...object.status } };
  const result = attempt(visit, provider, woken);
  if (store.find(object) !== object) return false;
  if (providers.unready.has(key) && visit.ready) visit.ready = condition('Ready', false, 'Unavailable');
  const changes = [result.synced, visit.ready].flatMap((each) =>
    each ? { ...each, observedGeneration: generation } : [],
  );
  const conditions = withConditions(object.status?.conditions, changes, store.now);
  if (result.synced) store.write(object, { status: { ...visit.status, conditions } });

  if (!woken && !result.retry) return false;
  const retries = changed ? 0 : (notes.retries ?? 0);
  const backoff = Math.min(2 ** retries - 1, MAX_BACKOFF_SECONDS);
  notes.seen = seen;
  notes.watched = watched ?? notes.watched;
  notes.retries = result.retry ? retries + 1 : 0;
  notes.due = store.now + 1000 * (result.retry ? backoff : (provider?.pollSeconds(object) ?? 60));
  return (
    result.retry === true && result.synced !== undefined && conditionOf(object, 'Synced').status === 'True'
  );
}

function attempt(visit: Visit, provider: Provider | undefined, mayWrite: boolean): Result {
  const { world, object, policy } = visit;
  if (isPaused(object) || policy.paused) return { synced: condition('Synced', false, 'ReconcilePaused') };
  if (!policy.supported)
    return failure('spec.managementPolicies is set to a value which is not supported', false);
  // With nothing to delete, it needs neither its config nor the cluster.
  if (isDeleting(object) && !policy.deletes) return letGo(visit);
  const injected = world.providers.errors.get(keyOf(object) ?? '');
  if (injected) return failure(injected);
  if (!provider) return isDeleting(object) ? letGo(visit) : keepElsewhere(visit);
  if (!object.metadata.annotations?.[EXTERNAL_NAME])
    world.store.patchMetadata(object, { annotations: { [EXTERNAL_NAME]: object.metadata.name } });
  try {
    return sync(visit, provider, connect(world, object), mayWrite);
  } catch (error) {
    if (error instanceof Refused) return failure(error.message);
    throw error;
  }
}

function sync(visit: Visit, provider: Provider, cluster: Workload, mayWrite: boolean): Result {
  const { world, object, policy } = visit;
  const found = provider.observe(visit, cluster);
  if (found === 'missing' && policy.observesOnly)
    return failure('observe failed: external resource does not exist', false);
  if (isDeleting(object)) {
    // The provider deletes nothing until every other controller has removed its finalizer.
    if (object.metadata.finalizers.length > 1) return { retry: true };
    if (found === 'missing') return letGo(visit);
    visit.ready = condition('Ready', false, 'Deleting');
    provider.delete(visit, cluster);
    return { ...SUCCESS, retry: true };
  }

  // The answer to the write of the finalizer replaces what the provider has just observed, and wakes no one.
  const losesSnapshot = provider === kubernetesObject && !world.providers.eager;
  if (losesSnapshot && !object.metadata.finalizers?.includes(FINALIZER))
    Object.assign(visit, { status: { ...object.status }, ready: undefined });
  world.store.addFinalizer(object, FINALIZER);
  if (found === 'current' || !mayWrite) return SUCCESS;
  if (found === 'missing' && policy.creates) {
    // What a create learns is not stored. The snapshot comes with the next look.
    visit.ready = condition('Ready', false, 'Creating');
    // The real one renews the time on each attempt, which wakes no provider. Here it would, so the first time stays.
    if (!object.metadata.annotations[CREATE_PENDING])
      world.store.patchMetadata(object, { annotations: { [CREATE_PENDING]: timestamp(world.store.now) } });
    provider.create(visit, cluster);
    world.store.patchMetadata(object, { annotations: { [CREATE_SUCCEEDED]: timestamp(world.store.now) } });
    return { ...SUCCESS, retry: true };
  }
  if (policy.updates) provider.update(visit, cluster);
  return SUCCESS;
}

function letGo({ world, object }: Visit): Result {
  world.store.removeFinalizer(object, FINALIZER);
  return SUCCESS;
}

/** Another provider's resource, such as a cloud's cluster, is Ready at once. */
function keepElsewhere(visit: Visit): Result {
  visit.world.store.addFinalizer(visit.object, FINALIZER);
  visit.ready = condition('Ready', true, 'Available');
  return SUCCESS;
}
