// A delete on the control plane: the namespace policy and Crossplane's Usage webhook, and then Kubernetes' garbage collector.
import { controllerOf, DELETION_ATTEMPT, IN_USE_LABEL, isDeleting, keyOf } from './objects.ts';
import { usagesOf } from './usages.ts';
import type { World } from './world.ts';

export const FOREGROUND = 'foregroundDeletion';
const MAX_BACKOFF = 1000_000;

export interface DeleteOptions {
  dryRun?: boolean;
  /** With Foreground, an XR stays until its composed resources have gone. */
  propagation?: 'Background' | 'Foreground';
}

/** Returns the refusal, if there is one. A Usage's refusal marks the object, even on a dry run. */
export function requestDelete(world: World, object: any, options: DeleteOptions = {}): string | undefined {
  const { store } = world;
  const { dryRun, propagation = 'Background' } = options;
  if (
    propagation === 'Foreground' &&
    world.hasNamespacePolicy &&
    isObjectInTerminatingNamespace(world, object)
  )
    return "A foreground deletion would remove this Object's ProviderConfigUsage first.";
  // The webhook sees only what has the label, so a Usage protects nothing before its first reconcile.
  const usages = object.metadata.labels?.[IN_USE_LABEL] === 'true' ? usagesOf(store, object) : [];
  if (usages.length > 0) {
    store.patchMetadata(object, { annotations: { [DELETION_ATTEMPT]: propagation } });
    return `This resource is in-use by ${usages.length} usage(s), including ${usages[0].metadata.name}.`;
  }
  if (dryRun || isDeleting(object)) return undefined;
  // The garbage collector has nothing left to try again, whoever sent this delete.
  store.notesOf(object).refused = undefined;
  if (keyOf(object)) world.log.push(`deleted ${keyOf(object)}`);
  if (propagation === 'Foreground') {
    if (hasComposed(world, object)) store.addFinalizer(object, FOREGROUND);
    // Its ProviderConfigUsage is a dependent too. Until the provider makes another, nothing holds its config.
    store.notesOf(object).config = undefined;
  }
  store.terminate(object);
  return undefined;
}

const isObjectInTerminatingNamespace = ({ store }: World, { kind, metadata }: any) =>
  kind === 'Object' && store.isTerminating(metadata.namespace);

const hasComposed = ({ store }: World, owner: any) =>
  store.filter((each) => controllerOf(each)?.uid === owner.metadata.uid).length > 0;

export const waitsForDependents = (object: any) => object?.metadata.finalizers?.includes(FOREGROUND) === true;

/** Deletes an object once all of its owners are gone or going, and backs off if that is refused. */
export function collectGarbage(world: World, object: any): void {
  const { store } = world;
  if (waitsForDependents(object) && !hasComposed(world, object)) store.removeFinalizer(object, FOREGROUND);
  const references: any[] | undefined = object.metadata.ownerReferences;
  if (!references || isDeleting(object)) return;

  const owners = references.map(({ uid }) => store.withUid(uid));
  const staying = references.filter((_, index) => owners[index] && !waitsForDependents(owners[index]));
  const notes = store.notesOf(object);
  if (staying.length > 0) {
    notes.refused = undefined;
    if (staying.length < references.length) store.patchMetadata(object, { ownerReferences: staying });
    return;
  }
  const { since = store.now, due = store.now } = notes.refused ?? {};
  if (store.now < due) return;
  const propagation = owners.some(waitsForDependents) ? 'Foreground' : 'Background';
  const delay = Math.min(Math.max(1000, store.now - since), MAX_BACKOFF);
  notes.refused = requestDelete(world, object, { propagation })
    ? { since, due: store.now + delay }
    : undefined;
}
