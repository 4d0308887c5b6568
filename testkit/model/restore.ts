// A backup of the control plane, and its restore.
import { isDeleting } from './objects.ts';
import type { Notes, Store } from './store.ts';
import { clone } from './values.ts';

export interface RestoreOptions {
  /** Points ownerReferences at the new UIDs. Without it they are lost, and each XR takes its resources back. */
  keepOwners?: boolean;
}

/** The objects of a control plane that has been lost, each with what its managedFields and its resourceRefs say. */
export type Backup = Map<any, Notes>;

/** Empties the control plane, with no effect on any workload cluster. A backup leaves out what is being deleted. */
export function loseControlPlane(store: Store): Backup {
  const backup: Backup = new Map();
  for (const object of store.filter(() => true)) {
    const { id, applied, composer, refs } = store.notesOf(object);
    if (!isDeleting(object)) backup.set(object, { id, applied, composer, refs });
    store.remove(object);
  }
  return backup;
}

/** These objects come back under new UIDs, with no status and no owner. As in Velero, one whose name is taken is skipped. */
export function restoreSome(store: Store, backup: Backup, objects: any[]): void {
  for (const object of objects) {
    const notes = backup.get(object)!;
    if (store.objects.has(notes.id)) continue;
    object.metadata = clone({ ...object.metadata, ownerReferences: undefined });
    delete object.status;
    store.reissue(object, notes);
  }
}

/** Everything comes back before any controller runs. */
export function restore(store: Store, { keepOwners }: RestoreOptions): void {
  const backup = loseControlPlane(store);
  const before = [...backup.keys()].map((object) => ({ object, ...object.metadata }));
  restoreSome(store, backup, [...backup.keys()]);
  if (!keepOwners) return;

  const newUids = new Map(before.map(({ uid, object }) => [uid, object.metadata.uid]));
  for (const { object, ownerReferences } of before) {
    const owners = ownerReferences?.map((owner: any) => ({
      ...owner,
      uid: newUids.get(owner.uid) ?? owner.uid,
    }));
    store.patchMetadata(object, { ownerReferences: owners });
  }
}
