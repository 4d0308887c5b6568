// provider-kubernetes, provider-helm and the workload clusters, when all goes well: whatever is applied is Ready at
// once. They still keep to each resource's management policies, so that an object of someone else's stays a Conflict.
import { ANNOTATION } from '../../function/names.ts';
import { healthOf } from '../../resources/health.ts';
import { TARGET_IS_MISSING } from '../../resources/provider-errors.ts';
import { USAGE } from '../../resources/usage.ts';
import { EndpointsView } from '../../resources/views/endpoints.ts';
import type { ManagedView } from '../../resources/views/managed.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ProviderConfigView } from '../../resources/views/provider-config.ts';
import { ReleaseView } from '../../resources/views/release.ts';
import { asObject, type JsonObject, sameJson } from '../../util/json.ts';
import type { ControlPlane } from './control-plane.ts';
import { holding, reportOn } from './controllers.ts';
import { configOf, managedOf } from './managed.ts';
import { Stored } from './stored.ts';

export class Providers {
  readonly #plane: ControlPlane;
  readonly #controllerNames: readonly string[];
  /** What is known to be on the workload clusters, by cluster and target. */
  readonly #objects = new Map<string, Stored>();
  /** The cluster that each provider config leads to. It is remembered, as a config may go before its last user. */
  readonly #clusters = new Map<string, string>();
  /** The status of each of those in the live snapshots, until it is deleted. */
  readonly #liveStatuses = new Map<string, JsonObject>();
  /** The Helm releases, by cluster and target, each as the status of a Release shows it. */
  readonly #helmReleases = new Map<string, JsonObject>();
  readonly #finalized = new Set<Stored>();
  /** The Endpoints in which a live observer sees no Ready pod, by cluster and target. They have none until `startPods`. */
  readonly #withoutPods = new Set<string>();

  /** Learns what is on the workload clusters from the snapshots of the live Objects. */
  constructor(plane: ControlPlane, controllerNames: readonly string[]) {
    this.#plane = plane;
    this.#controllerNames = controllerNames;
    for (const object of plane.all().map((each) => each.as(ObjectView))) {
      const snapshot = object.isObject && !object.missesTarget ? object.snapshotAs(Stored) : undefined;
      const id = snapshot && this.#idOf(object, snapshot);
      if (id && (object.may('Update') || !this.#objects.has(id))) this.#objects.set(id, snapshot);
      if (id && (object.onlyObserves || !this.#liveStatuses.has(id)))
        this.#liveStatuses.set(id, asObject(snapshot.json.status));
      if (seesNoReadyPod(object)) this.#withoutPods.add(this.#idOf(object, object.manifestAs(Stored)));
    }
    for (const each of plane.all()) {
      const release = managedOf(each);
      if (release instanceof ReleaseView && release.state !== undefined && !release.missesTarget)
        this.#helmReleases.set(this.#helmIdOf(release), {
          atProvider: { state: 'deployed', version: release.installedVersion },
          synced: release.isOwner || release.matchesSpec,
        });
    }
  }

  /** Makes every pod Ready from the next run on. Returns whether any was not. */
  startPods(): boolean {
    const someWereMissing = this.#withoutPods.size > 0;
    this.#withoutPods.clear();
    return someWereMissing;
  }

  /** Acts on what has been deleted since the last run, and on each composed resource. */
  run(): void {
    for (const each of this.#plane.deleted.values()) {
      if (this.#finalized.has(each)) continue;
      this.#finalized.add(each);
      const managed = managedOf(each);
      if (managed instanceof ReleaseView && managed.may('Delete'))
        this.#helmReleases.delete(this.#helmIdOf(managed));
      if (!(managed instanceof ObjectView) || !managed.may('Delete')) continue;
      const id = this.#locate(managed);
      this.#objects.delete(id);
      this.#liveStatuses.delete(id);
    }

    for (const each of this.#plane.all()) {
      if (each.composer && each.kind === USAGE.kind)
        this.#plane.put(each.with({ status: { conditions: holding('Ready') } }));
      const managed = each.composer && managedOf(each);
      if (!managed) continue;
      if (managed instanceof ReleaseView) this.#plane.put(this.#syncRelease(each, managed));
      else this.#plane.put(each.with({ status: this.#statusOf(managed) }));
    }
  }

  #syncRelease(stored: Stored, release: ReleaseView): Stored {
    const id = this.#helmIdOf(release);
    const exists = this.#helmReleases.has(id);
    if (!exists && observesBeforeWriting(release)) return stored.with({ status: MISSING });
    if (!exists || release.may('Update'))
      this.#helmReleases.set(id, {
        atProvider: { state: 'deployed', version: release.chartVersion },
        synced: true,
      });
    const annotations = exists
      ? release.annotations
      : { ...release.annotations, [ANNOTATION.createSucceeded]: 'now' };
    const status = { ...this.#helmReleases.get(id), conditions: holding('Synced', 'Ready') };
    return stored.withMetadata({ annotations }).with({ status });
  }

  #statusOf(object: ObjectView): JsonObject {
    if (!this.#objects.has(this.#locate(object)) && observesBeforeWriting(object)) return MISSING;
    return { atProvider: { manifest: this.#sync(object) }, conditions: holding('Synced', 'Ready') };
  }

  /** Returns the snapshot. What an observer reads is taken to exist. */
  #sync(object: ObjectView): JsonObject {
    const id = this.#locate(object);
    const found = this.#objects.get(id);
    const manifest = object.manifestAs(Stored);
    const applied = manifest.withMetadata({ namespace: (found ?? manifest).namespace });
    if (object.may(found ? 'Update' : 'Create')) this.#objects.set(id, applied);
    const live = this.#objects.get(id) ?? applied.withMetadata({ uid: id });

    // A Service with another selector may find the pods that were missing.
    if (live.kind === 'Service' && !sameJson(found?.spec?.selector, live.spec?.selector))
      this.#withoutPods.delete(this.#idOf(object, live.with({ kind: 'Endpoints' })));
    if (this.#withoutPods.has(id)) return applied.json;
    return { ...live.json, ...reportOn(live, this.#controllerNames, this.#liveStatuses.get(id)) };
  }

  /** A cluster-scoped kind ignores the namespace of a manifest, and only a snapshot shows which kinds those are. */
  #locate(object: ObjectView): string {
    const manifest = object.manifestAs(Stored);
    const clusterScoped = this.#idOf(object, manifest.withMetadata({ namespace: undefined }));
    return this.#objects.has(clusterScoped) ? clusterScoped : this.#idOf(object, manifest);
  }

  #idOf(object: ObjectView, target: Stored): string {
    return `${this.#clusterOf(object)} ${target.id}`;
  }

  #helmIdOf(release: ReleaseView): string {
    return `${this.#clusterOf(release)} ${JSON.stringify(release.target)}`;
  }

  /** Two configs that read the same kubeconfig lead to the same cluster. */
  #clusterOf(object: ManagedView): string {
    const lookup = configOf(object);
    const id = JSON.stringify(lookup);
    if (!this.#clusters.has(id)) {
      const kubeconfig = this.#plane.find(lookup)[0]?.as(ProviderConfigView).kubeconfigRef;
      const { namespace, name, key } = asObject(kubeconfig);
      this.#clusters.set(id, kubeconfig ? JSON.stringify([namespace, name, key]) : id);
    }
    return this.#clusters.get(id) ?? id;
  }
}

const MISSING = { conditions: [{ type: 'Synced', status: 'False', message: TARGET_IS_MISSING }] };

function observesBeforeWriting(managed: ManagedView): boolean {
  return managed.onlyObserves && managed.annotation(ANNOTATION.intendedPolicies) !== undefined;
}

function seesNoReadyPod(object: ObjectView): boolean {
  if (!object.isObject || object.manifest.kind !== 'Endpoints') return false;
  return healthOf(object).error !== undefined || object.snapshotAs(EndpointsView)?.hasReadyPod === false;
}
