// One pass over a Release, in the order of crossplane-runtime's reconciler for managed resources.
import type { Client } from '../../kube/client.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { allows, type ManagedRelease } from './release.ts';
import { ReleaseStatus, timestamp } from './status.ts';

const FINALIZER = 'finalizer.managedresource.crossplane.io';
export const CREATE_PENDING = 'crossplane.io/external-create-pending';
export const CREATE_FAILED = 'crossplane.io/external-create-failed';
const CREATE_SUCCEEDED = 'crossplane.io/external-create-succeeded';

/** For this long after an install, a release that is not found is taken to be on its way. */
const CREATION_GRACE = 30_000;

/** When the next pass comes, unless the Release is changed first. */
export type Next = 'backoff' | 'poll' | 'never';

/** Throws a 409 if the Release changed during the pass, which then loses the status that it worked out. */
export async function reconcile(
  kube: Client,
  release: KubeObject,
  connect: (status: ReleaseStatus) => Promise<ManagedRelease>,
): Promise<Next> {
  const status = new ReleaseStatus(release);
  const { annotations = {}, finalizers = [], deletionTimestamp } = release.metadata;
  let { resourceVersion } = release.metadata;

  async function write(metadata: object, spec?: object): Promise<void> {
    const written = await kube.patch(release, { metadata: { resourceVersion, ...metadata }, spec });
    resourceVersion = written.metadata.resourceVersion;
  }

  async function finish(next: Next, failure?: string): Promise<Next> {
    status.setSynced(failure ? 'ReconcileError' : 'ReconcileSuccess', failure);
    await kube.patchStatus(release, status.toPatch(), resourceVersion);
    return next;
  }

  /** Resolves to the message of the Synced condition if the step fails. */
  const attempt = (step: string, work: Promise<unknown>) =>
    work.then(
      () => undefined,
      (error: Error) => `${step} failed: ${error.message}`,
    );

  async function letGo(): Promise<Next> {
    if (finalizers.includes(FINALIZER)) {
      await write({ finalizers: finalizers.filter((each: string) => each !== FINALIZER) });
    }
    return 'never';
  }

  async function create(managed: ManagedRelease): Promise<Next> {
    // The provider writes the whole Release from a Go struct, which leaves out a false.
    const falses = Object.entries(release.spec.forProvider).filter(([, value]) => value === false);
    const forProvider = Object.fromEntries(falses.map(([field]) => [field, null]));
    await write({ annotations: { [CREATE_PENDING]: timestamp() } }, { forProvider });
    const failure = await attempt('create', managed.create());
    // This write must not be lost, so it holds whatever changed during the install.
    const outcome = { [failure ? CREATE_FAILED : CREATE_SUCCEEDED]: timestamp() };
    await write({ resourceVersion: undefined, annotations: outcome });
    status.setBusy('Creating');
    return finish('backoff', failure);
  }

  if (annotations['crossplane.io/paused'] === 'true' || release.spec.managementPolicies.length === 0) {
    status.setSynced('ReconcilePaused');
    await kube.patchStatus(release, status.toPatch(), resourceVersion);
    return 'never';
  }
  if (deletionTimestamp && !allows(release, 'Delete')) return letGo();

  let managed: ManagedRelease;
  let found: Awaited<ReturnType<ManagedRelease['observe']>>;
  let step = 'connect';
  try {
    managed = await connect(status);
    step = 'observe';
    found = await managed.observe();
  } catch (error) {
    return finish('backoff', `${step} failed: ${(error as Error).message}`);
  }

  if (found === 'absent') {
    if (release.spec.managementPolicies.join() === 'Observe') {
      return finish('poll', 'observe failed: external resource does not exist');
    }
    if (Date.now() - Date.parse(annotations[CREATE_SUCCEEDED]) < CREATION_GRACE) return 'backoff';
  }

  if (deletionTimestamp) {
    // It waits for every other finalizer, such as that of a deletion in the foreground.
    if (finalizers.length > 1) return 'backoff';
    if (found === 'absent') return letGo();
    status.setBusy('Deleting');
    return finish('backoff', await attempt('delete', managed.delete()));
  }

  if (!finalizers.includes(FINALIZER)) await write({ finalizers: [...finalizers, FINALIZER] });
  if (found === 'absent' && allows(release, 'Create')) return create(managed);
  if (found !== 'outdated' || !allows(release, 'Update')) return finish('poll');
  const failure = await attempt('update', managed.update());
  return finish(failure ? 'backoff' : 'poll', failure);
}
