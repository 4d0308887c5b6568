// The deletion of a namespace on the control plane: Kubernetes' namespace controller.
import { FOREGROUND, requestDelete, waitsForDependents } from './deletion.ts';
import { isDeleting } from './objects.ts';
import { manifest } from './samples.ts';
import type { World } from './world.ts';

const FINALIZER = 'kubernetes';

/** The model keeps a ProviderConfigUsage as a note on its managed resource, and not as an object. */
export const CONFIG_USAGE = 'ProviderConfigUsage';

/** The model stores a Namespace only while it is being deleted. */
export function deleteNamespace({ store }: World, name: string, firstKinds: string[]): void {
  const namespace = store.create(manifest('Namespace', name));
  store.notesOf(namespace).firstKinds = firstKinds;
  store.addFinalizer(namespace, FINALIZER);
  store.terminate(namespace);
}

/** Deletes everything of one more kind, in the background. Other controllers can run before the next kind's turn. */
export function reconcileNamespace(world: World, namespace: any): void {
  const { store } = world;
  const content = store.filter(({ metadata }) => metadata.namespace === namespace.metadata.name);
  if (content.length === 0) return store.removeFinalizer(namespace, FINALIZER);

  const { firstKinds = [] } = store.notesOf(namespace);
  for (const kind of new Set([...firstKinds, ...content.map((each) => each.kind), CONFIG_USAGE])) {
    if (kind === CONFIG_USAGE && !world.hasNamespacePolicy)
      for (const each of content) store.notesOf(each).config = undefined;
    const deleted = content.filter((each) => each.kind === kind && deleteInBackground(world, each));
    if (deleted.length > 0) return;
  }
}

/** Returns whether that changed anything. It also turns a deletion in the foreground into one in the background. */
function deleteInBackground(world: World, object: any): boolean {
  if (!isDeleting(object)) return requestDelete(world, object) === undefined;
  if (!waitsForDependents(object)) return false;
  world.store.removeFinalizer(object, FOREGROUND);
  return true;
}
