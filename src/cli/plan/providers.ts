// provider-kubernetes, provider-helm and the workload clusters, when all goes well: whatever is applied is Ready at
// once. They still keep to each resource's management policies, so that an object of someone else's stays a Conflict.
import { healthOf } from '../../resources/health.ts';
import { USAGE } from '../../resources/usage.ts';
import { EndpointsView } from '../../resources/views/endpoints.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ProviderConfigView } from '../../resources/views/provider-config.ts';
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
  readonly #finalized = new Set<Stored>();
  /** The Endpoints in which a live observer sees no Ready pod, by cluster and target. They have none until `startPods`. */
  readonly #withoutPods = new Set<string>();

  /** Learns what is on the workload clusters from the snapshots of the live Objects. */
  constructor(plane: ControlPlane, controllerNames: readonly string[]) {
    this.#plane = plane;
    this.#controllerNames = controllerNames;
    for (const object of plane.all().map((each) => each.as(ObjectView))) {
      const snapshot = object.isObject ? object.snapshotAs(Stored) : undefined;
      const id = snapshot && this.#idOf(object, snapshot);
      if (id && (object.may('Update') || !this.#objects.has(id))) this.#objects.set(id, snapshot);
      if (id && (object.onlyObserves || !this.#liveStatuses.has(id)))
        this.#liveStatuses.set(id, asObject(snapshot.json.status));
      if (seesNoReadyPod(object)) this.#withoutPods.add(this.#idOf(object, object.manifestAs(Stored)));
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
      const atProvider =
        managed instanceof ObjectView
          ? { manifest: this.#sync(managed) }
          : { state: 'deployed', version: managed.chartVersion };
      this.#plane.put(each.with({ status: { atProvider, conditions: holding('Synced', 'Ready') } }));
    }
  }

  /** Returns the snapshot. What an Object only observes is taken to exist. */
  #sync(object: ObjectView): JsonObject {
    const id = this.#locate(object);
    const found = this.#objects.get(id);
    const manifest = object.manifestAs(Stored);
    const applied = manifest.withMetadata({ namespace: (found ?? manifest).namespace });
    if (object.may(found ? 'Update' : 'Create')) this.#objects.set(id, applied);
    const live = this.#objects.get(id) ?? applied;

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

  /** Two configs that read the same kubeconfig lead to the same cluster. */
  #clusterOf(object: ObjectView): string {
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

function seesNoReadyPod(object: ObjectView): boolean {
  if (!object.isObject || object.manifest.kind !== 'Endpoints') return false;
  return healthOf(object).error !== undefined || object.snapshotAs(EndpointsView)?.hasReadyPod === false;
}
