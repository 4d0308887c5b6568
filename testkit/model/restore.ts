// A restore of the control plane from a backup.
import { isDeleting } from './objects.ts';
import type { Store } from './store.ts';
import { clone } from './values.ts';

export interface RestoreOptions {
  /** Points ownerReferences at the new UIDs. Without it they are lost, and each XR takes its resources back. */
  keepOwners?: boolean;
}

/** Every object comes back under a new UID, with no status. A backup leaves out what is being deleted. */
export function restore(store: Store, { keepOwners }: RestoreOptions): void {
  for (const object of store.filter(isDeleting)) store.remove(object);
  const byOldUid = new Map(store.filter(() => true).map((object) => [object.metadata.uid, object]));
  for (const object of byOldUid.values()) store.reissue(object);
  for (const object of byOldUid.values()) {
    const owners = object.metadata.ownerReferences?.map((owner: any) => ({
      ...owner,
      uid: byOldUid.get(owner.uid)?.metadata.uid ?? owner.uid,
    }));
    store.write(object, {
      metadata: clone({ ...object.metadata, ownerReferences: keepOwners ? owners : undefined }),
    });
  }
}
