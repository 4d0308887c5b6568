// A model of Crossplane, its two providers and the workload clusters, for the unit tests, the search and the
// demo. The end-to-end tests use the real ones.
import { compose, writeConditions } from './composite.ts';
import { clusterConfigs, isConfig, kubeconfigSecret, reconcileConfig } from './configs.ts';
import { collectGarbage, type DeleteOptions, requestDelete } from './deletion.ts';
import { GATEWAY_API_CRDS } from './kinds.ts';
import { isManaged, reconcileManaged, withDefaults } from './managed.ts';
import { CONFIG_USAGE, deleteNamespace, reconcileNamespace } from './namespaces.ts';
import { isDeleting, keyOf, PAUSED } from './objects.ts';
import type { Pass, Step } from './pipeline.ts';
import { Providers } from './providers.ts';
import { type Backup, loseControlPlane, restore, type RestoreOptions, restoreSome } from './restore.ts';
import { manifest } from './samples.ts';
import { Store } from './store.ts';
import type { Transport } from './transport.ts';
import { isUsage, reconcileUsage, type Replay } from './usages.ts';
import { absent, clone, merged, reapplied } from './values.ts';
import { underTest, type Version } from './versions.ts';
import { Workload } from './workload.ts';

const MAX_ROUNDS = 100;

const DEFAULT_COMPOSITIONS: Record<string, string> = {
  InferenceCluster: 'inference-cluster-gateway',
  ServingStack: 'serving-stack-gateway',
  ServingPool: 'serving-pool',
  ModelRoute: 'model-route',
  ApiKey: 'api-key',
  ModelService: 'model-service',
  ClusterSet: 'cluster-set',
};

export class World {
  readonly store = new Store();
  readonly objects = this.store.objects;
  readonly clusters = new Map<string, Workload>();
  readonly providers = new Providers();
  /** Pipelines by the XR's kind, in place of any Composition. Undefined leaves that kind alone. */
  readonly pipelines: Record<string, Step[] | undefined> = {};
  /** Compositions by name, beside or in place of the shipped ones. */
  readonly compositions: Record<string, Step[]> = {};
  /** OpenAPI schemas by kind. Any other kind takes every status field, and a step that asks for its schema gets no answer. */
  readonly schemas: Record<string, any> = {};
  /** What happened on the control plane, such as `created gateway` and `deleted gateway`. */
  readonly log: string[] = [];
  /** Keys of resources whose finalizer hangs once they are deleted. */
  readonly stuck = new Set<string>();
  readonly replays: Replay[] = [];
  /** Changes the answer to a requirement. Undefined leaves it unanswered. */
  answer: (found: any[], selector: any) => any[] | undefined = (found) => found;
  /** If this returns, the pass fails as Crossplane's does, and the XR's status freezes. */
  onRefusedDrop: (key: string, xr: any) => void = (key) => {
    throw new Error(`${key} was dropped while a Usage protects it.`);
  };
  /** Whether examples/operations/namespace-policy.yaml is applied, as the install guide has it. */
  hasNamespacePolicy = true;
  #version = underTest;

  /** The samples lead to the cluster `workload`. It has Gateway API's CRDs, and the namespace `edge`. */
  constructor(public transport: Transport = underTest.inProcess) {
    this.addCluster('workload').put(manifest('Namespace', 'edge'), ...GATEWAY_API_CRDS);
  }

  get now(): number {
    return this.store.now;
  }

  set now(time: number) {
    this.store.now = time;
  }

  get workload(): Workload {
    return this.clusters.get('workload')!;
  }

  /** An empty cluster. A Secret in `default` and a ClusterProviderConfig of each provider lead to it, under its name. */
  addCluster(name: string): Workload {
    const cluster = new Workload(name, this.store);
    this.clusters.set(name, cluster);
    cluster.put(manifest('Namespace', 'default'), manifest('Namespace', 'kube-system'));
    for (const each of [kubeconfigSecret(name, name), ...clusterConfigs(name, name)]) this.apply(each);
    return cluster;
  }

  /** From now on, runs this version's function and Compositions. */
  use(version: Version, transport: Transport = version.inProcess): void {
    this.#version = version;
    this.transport = transport;
  }

  /** Creates or replaces an object, and keeps its status. Returns the stored object, which stays live. */
  apply(object: any): any {
    const { metadata, ...body } = withDefaults(clone(object));
    const { name, namespace, labels, annotations } = metadata;
    const own = clone({ name, namespace, labels, annotations });
    const stored = this.store.find(object) ?? this.store.create({ ...body, metadata: own });
    const notes = this.store.notesOf(stored);
    this.store.write(stored, { ...body, metadata: reapplied(stored.metadata, notes.applied?.user, own) });
    notes.applied = { ...notes.applied, user: own };
    return stored;
  }

  /** A merge patch, in which null removes a field. */
  patch(object: any, patch: object): void {
    const stored = this.store.find(object);
    this.store.write(stored, { ...absent(stored), ...withDefaults(merged(stored, clone(patch))) });
  }

  pause(object: any, paused = true): void {
    this.patch(object, { metadata: { annotations: { [PAUSED]: paused ? 'true' : null } } });
  }

  loseStatus(...objects: any[]): void {
    for (const object of objects) this.patch(object, { status: null });
  }

  restore(options: RestoreOptions = {}): void {
    this.replays.length = 0;
    restore(this.store, options);
  }

  /** Empties the control plane. The backup's keys are its objects, which `restoreSome` brings back. */
  loseControlPlane(): Backup {
    this.replays.length = 0;
    return loseControlPlane(this.store);
  }

  restoreSome(backup: Backup, objects: any[]): void {
    restoreSome(this.store, backup, objects);
  }

  /** Asks for a deletion, as kubectl does. Returns the refusal, if a Usage protects the object. */
  delete(object: any, options?: DeleteOptions): string | undefined {
    const stored = this.store.find(object);
    return stored && requestDelete(this, stored, options);
  }

  /** Starts a namespace's deletion. The kinds in it go one at a time, and those in `firstKinds` before the rest. */
  deleteNamespace(name: string, firstKinds = [CONFIG_USAGE]): void {
    deleteNamespace(this, name, firstKinds);
  }

  has(object: any): boolean {
    return this.store.find(object) !== undefined;
  }

  /** An XR's composed resources, by key. Those of a deleted XR are there until they have gone too. */
  resourcesOf(xr: any): Record<string, any> {
    const { refs = {} } = this.store.notesOf(xr);
    const entries = Object.entries(refs).map(([key, id]) => [key, this.objects.get(id)]);
    return Object.fromEntries(entries.filter(([, object]) => object));
  }

  lastPass(xr: any): Pass {
    return this.store.notesOf(xr).pass!;
  }

  /** Returns a list that gains each version of the object that is stored from now on. */
  record(object: any): any[] {
    const { id } = this.store.notesOf(object);
    const versions: any[] = [];
    this.store.watchers.add((written, _, gone) => {
      if (!gone && this.store.notesOf(written).id === id) versions.push(clone(written));
    });
    return versions;
  }

  /** One reconcile of one XR, with nothing else running. */
  async reconcile(object: any): Promise<void> {
    const xr = this.store.find(object);
    const steps = xr && this.pipelineOf(xr);
    if (!steps || this.#isStuck(xr)) return;
    await compose(this, xr, steps);
    writeConditions(this, xr);
  }

  /** One reconcile of an object by all but the XRs' controller. Returns whether a provider goes straight on. */
  control(object: any): boolean {
    const exists = () => this.store.find(object) === object;
    if (!exists() || this.#isStuck(object)) return false;
    collectGarbage(this, object);
    if (!exists() || this.#isStuck(object)) return false;
    if (object.kind === 'Namespace' && isDeleting(object)) reconcileNamespace(this, object);
    if (isUsage(object)) reconcileUsage(this, object);
    if (isConfig(object)) reconcileConfig(this, object);
    const status = this.providers.statusOf(object, object);
    if (status) this.store.write(object, { status: clone(status) });
    return isManaged(object) && reconcileManaged(this, object);
  }

  /** Sends the deletes that Usages have asked for. */
  replay(): void {
    for (const { id, propagation } of this.replays.splice(0))
      if (this.objects.has(id)) requestDelete(this, this.objects.get(id), { propagation });
  }

  /** All but the XRs run: the garbage collector, the Usages and the providers. */
  runControllers(): void {
    for (const object of [...this.objects.values()]) if (this.control(object)) this.control(object);
    this.replay();
  }

  /** Each XR reconciles once, and then the other controllers do. */
  async round(): Promise<void> {
    for (const object of [...this.objects.values()]) await this.reconcile(object);
    this.runControllers();
  }

  /** Runs rounds, `seconds` after the last, until nothing is written. */
  async settle(seconds = 0, eachRound?: () => void): Promise<void> {
    this.now += seconds * 1000;
    for (let rounds = 0; rounds < MAX_ROUNDS; rounds++) {
      const before = this.state();
      await this.round();
      eachRound?.();
      if (this.state() === before) return;
      // A second a round, so that output that follows the clock never settles.
      this.now += 1000;
    }
    throw new Error(`No fixed point after ${MAX_ROUNDS} rounds.`);
  }

  state(): string {
    return JSON.stringify([...this.objects.values()]);
  }

  pipelineOf({ kind, spec }: any): Step[] | undefined {
    if (kind in this.pipelines) return this.pipelines[kind];
    const name = spec?.crossplane?.compositionRef?.name ?? DEFAULT_COMPOSITIONS[kind];
    return name && (this.compositions[name] ?? [this.#version.inputOf(name)]);
  }

  /** A copy with empty logs. The two share what is under each object's top-level fields, so use apply and patch. */
  fork(): World {
    const copy = new World();
    const { answer, onRefusedDrop } = this;
    copy.use(this.#version, this.transport);
    Object.assign(copy, { answer, onRefusedDrop, stuck: new Set(this.stuck), replays: [...this.replays] });
    copy.hasNamespacePolicy = this.hasNamespacePolicy;
    Object.assign(copy.pipelines, this.pipelines);
    Object.assign(copy.compositions, this.compositions);
    Object.assign(copy.schemas, this.schemas);
    copy.store.copyFrom(this.store);
    copy.providers.copyFrom(this.providers);
    for (const [name, cluster] of this.clusters) {
      copy.clusters.set(name, new Workload(name, copy.store));
      copy.clusters.get(name)!.copyFrom(cluster);
    }
    return copy;
  }

  #isStuck(object: any): boolean {
    return isDeleting(object) && this.stuck.has(keyOf(object) ?? '');
  }
}
