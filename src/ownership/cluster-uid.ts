// A stack observes the namespace kube-system, whose UID identifies the workload cluster in a lock. Pools and routes look
// that observer up.
import type { Call } from '../function/call.ts';
import { answerTo, lookupOf } from '../function/lookup.ts';
import { KEY } from '../function/names.ts';
import { newName } from '../resources/naming.ts';
import { OBJECT } from '../resources/object.ts';
import { observerOf } from '../resources/observer.ts';
import type { Reference } from '../resources/reference.ts';
import { ObjectView } from '../resources/views/object.ts';
import { ResourceView, xrOf } from '../resources/views/resource.ts';
import { merge } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';
import type { Claimant } from './mark.ts';

/** The observer of kube-system is composed beside the stack's first Object, as it needs the same provider config and waits for the same things. */
export function clusterUidObserver(call: Call, { providerConfigRef, namespace }: ObjectView): JsonObject {
  const observed = ObjectView.observed(call, KEY.clusterUid);
  // The provider loses its first snapshot as it adds its finalizer. The wake makes it take another at once.
  const wake = { synced: observed?.condition('Synced')?.status, snapshot: observed?.snapshot !== undefined };
  const of = { apiVersion: 'v1', kind: 'Namespace', name: 'kube-system' };
  const name = newName(xrOf(call), KEY.clusterUid);
  return merge(observerOf({ of, wake, providerConfigRef, namespace }), { metadata: { name } });
}

/** A cluster whose stack has no such observer was composed by another function. What goes on it takes no lock. */
export function findClusterUidObserver(
  call: Call,
  stack: Reference | undefined,
): ReturnType<Claimant['clusterObserver']> {
  if (!stack) return 'none';
  const { group } = ResourceView.of({ apiVersion: stack.apiVersion });
  const match = { name: newName({ ...stack, group }, KEY.clusterUid) };
  const answer = answerTo(call, lookupOf('cluster-uid', { ...OBJECT, namespace: stack.namespace, match }));
  return answer && (answer[0] ? new ObjectView(answer[0]) : 'none');
}
