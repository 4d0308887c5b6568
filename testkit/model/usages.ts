// Crossplane's Usage controller.
import {
  COMPOSITE_LABEL,
  condition,
  DELETION_ATTEMPT,
  idFor,
  IN_USE_LABEL,
  isDeleting,
  withConditions,
} from './objects.ts';
import type { Store } from './store.ts';
import type { World } from './world.ts';

const FINALIZER = 'usage.apiextensions.crossplane.io';

/** A delete that a Usage asked for as it went. It goes by name, a moment later. */
export interface Replay {
  id: string;
  propagation: 'Background' | 'Foreground';
}

export const isUsage = ({ kind }: any) => kind === 'Usage' || kind === 'ClusterUsage';

/** The id of what a Usage protects (`of`), or of its user (`by`). */
export function endOf({ metadata, spec }: any, end: 'of' | 'by'): string | undefined {
  const { apiVersion, kind, resourceRef } = spec[end] ?? {};
  const namespace = (end === 'of' ? resourceRef?.namespace : undefined) ?? metadata.namespace;
  return resourceRef && idFor(apiVersion, kind, namespace, resourceRef.name);
}

/** A Usage that is being deleted still counts. */
export function usagesOf(store: Store, object: any): any[] {
  const { name } = object.metadata;
  const { id } = store.notesOf(object);
  return store.filter(
    (each) => isUsage(each) && each.spec.of.resourceRef?.name === name && endOf(each, 'of') === id,
  );
}

export function reconcileUsage({ store, replays }: World, usage: any): void {
  const [used, user] = (['of', 'by'] as const).map((end) => store.objects.get(endOf(usage, end) ?? ''));
  if (isDeleting(usage)) {
    // An XR takes this label off a resource that it drops, so only the garbage collector's deletes wait.
    if (user && usage.metadata.labels?.[COMPOSITE_LABEL]) return;
    if (used && usagesOf(store, used).length < 2)
      store.patchMetadata(used, { labels: { [IN_USE_LABEL]: null } });
    const propagation = used?.metadata.annotations?.[DELETION_ATTEMPT];
    if (usage.spec.replayDeletion && propagation) replays.push({ id: store.notesOf(used).id, propagation });
    store.removeFinalizer(usage, FINALIZER);
    return;
  }

  store.addFinalizer(usage, FINALIZER);
  if (!used) return;
  if (!used.metadata.labels?.[IN_USE_LABEL])
    store.patchMetadata(used, { labels: { [IN_USE_LABEL]: 'true' } });
  if (usage.spec.by && !user) return;
  // With its user as a second owner, a Usage outlives its XR for as long as the user does.
  const { ownerReferences = [] } = usage.metadata;
  if (user && !ownerReferences.some(({ uid }: any) => uid === user.metadata.uid)) {
    const { apiVersion, kind, metadata } = user;
    const owner = { apiVersion, kind, name: metadata.name, uid: metadata.uid };
    store.patchMetadata(usage, { ownerReferences: [...ownerReferences, owner] });
  }
  const conditions = withConditions(
    usage.status?.conditions,
    [condition('Ready', true, 'Available')],
    store.now,
  );
  store.write(usage, { status: { conditions } });
}
