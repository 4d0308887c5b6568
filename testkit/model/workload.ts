// A workload cluster's API server. It keeps Helm releases too, as objects of the kind HelmRelease.
import { afterApply, contentOf, fieldsOf, type Managers } from './field-managers.ts';
import { CRD, crdNameOf, isClusterScoped } from './kinds.ts';
import { type Composer, groupOf, idFor, isDeleting, type Ref, timestamp, uidFrom } from './objects.ts';
import { endpointsOf } from './traffic.ts';
import { clone, same } from './values.ts';

/** An error from a cluster, or on the way to it. */
export class Refused extends Error {
  constructor(message: string) {
    // These are thrown often, and nothing reads their stack.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The Object or Release behind a write, its key, and the XR that composed it. */
export interface Author {
  resource: Ref;
  key?: string;
  xr?: Composer;
}

export interface Change {
  action: 'create' | 'change' | 'delete';
  /** Such as `Gateway serving-system/inference-gateway`, or `GatewayClass envoy`. */
  target: string;
  before?: any;
  after?: any;
  /** Undefined for what a test did itself. */
  by?: Author;
  /** The namespace or the CRD whose deletion took this along. */
  along?: string;
}

export const targetOf = ({ kind, metadata: { name, namespace } }: any) =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

const idOfLive = (live: any) => idFor(groupOf(live), live.kind, live.metadata.namespace, live.metadata.name);

/** What a finalizer holds for as long as this object exists: Envoy Gateway's, or one of those that protect storage. */
function heldBy({ kind, metadata, spec }: any): string[] {
  if (kind === 'Gateway') return [`GatewayClass ${spec?.gatewayClassName}`];
  if (kind === 'PersistentVolumeClaim') return [`PersistentVolume ${spec?.volumeName}`];
  return (spec?.template?.spec?.volumes ?? []).map(
    (volume: any) => `PersistentVolumeClaim ${metadata.namespace}/${volume.persistentVolumeClaim?.claimName}`,
  );
}

export class Workload {
  /** An outage. */
  down = false;
  /** The cluster's own validation: why it refuses an object, if it does. */
  refuses: (object: any) => string | undefined = () => undefined;
  /** Every create, change and delete. A new status, or a new field manager, is no change. */
  readonly log: Change[] = [];
  readonly watchers = new Set<(change: Change) => void>();
  #entries = new Map<string, { live: any; managers: Managers }>();
  #writes = 0;

  constructor(
    readonly name: string,
    private readonly clock: { now: number },
  ) {}

  /** Live objects are never edited, so what a test holds is a snapshot. */
  all(): any[] {
    return [...this.#entries.values()].map(({ live }) => live);
  }

  /** Takes a target, as the log has it. */
  get(target: string): any {
    return this.all().find((live) => targetOf(live) === target);
  }

  /** Creates or changes objects as someone else would, with kubectl or Helm. */
  put(...manifests: any[]): void {
    for (const manifest of clone(manifests)) {
      const live = this.apply(manifest, manifest.kind === 'HelmRelease' ? 'helm' : 'kubectl');
      if (manifest.status) this.report(live, manifest.status);
    }
  }

  /** The targets that the providers have created, changed or deleted, in order. */
  written(action: Change['action']): string[] {
    return this.log.filter((each) => each.by && each.action === action).map(({ target }) => target);
  }

  read(manifest: any): any {
    if (manifest.kind === 'Endpoints') return endpointsOf(this, this.read({ ...manifest, kind: 'Service' }));
    return this.#entries.get(this.#locate(manifest).id)?.live;
  }

  hasApplied(manifest: any, manager: string): boolean {
    return same(this.#entries.get(this.#locate(manifest).id)?.managers[manager] ?? {}, fieldsOf(manifest));
  }

  /** What an apply would store. */
  dryRun(manifest: any, manager: string) {
    const { id, namespace } = this.#locate(manifest);
    if (namespace && !this.#entries.has(idFor('', 'Namespace', undefined, namespace)))
      throw new Refused(`namespaces "${namespace}" not found`);
    const { live: before, managers: held = {} } = this.#entries.get(id) ?? {};
    const managers = afterApply(held, manager, fieldsOf(manifest));
    const [{ metadata: oldMetadata, ...oldBody }, { metadata, ...body }] = [held, managers].map(contentOf);
    const changed = !same(oldBody, body);
    const {
      uid = `${this.name}-${uidFrom(this.#writes + 1)}`,
      creationTimestamp = timestamp(this.clock.now),
    } = before?.metadata ?? {};
    const live = clone({
      apiVersion: manifest.apiVersion,
      kind: manifest.kind,
      metadata: {
        name: manifest.metadata.name,
        namespace,
        ...metadata,
        uid,
        creationTimestamp,
        deletionTimestamp: before?.metadata.deletionTimestamp,
        generation: before ? before.metadata.generation + Number(changed) : 1,
        managedFields: Object.keys(managers).map((name) => ({ manager: name, operation: 'Apply' })),
      },
      ...body,
      status: before?.status,
    });
    const refusal = this.refuses(live);
    if (refusal) throw new Refused(`${targetOf(live)} is invalid: ${refusal}`);
    return { before, live, managers, changed: changed || !same(oldMetadata, metadata) };
  }

  /** It applies over whatever is there. */
  apply(manifest: any, manager: string, by?: Author): any {
    const { before, live, managers, changed } = this.dryRun(manifest, manager);
    if (before && same(managers, this.#entries.get(idOfLive(live))!.managers)) return before;
    const after = this.#keep(live, managers);
    if (!before || changed)
      this.#tell({ action: before ? 'change' : 'create', target: targetOf(after), before, after, by });
    return after;
  }

  /** Stores a controller's status, if there is a new one. */
  report(live: any, status: any): any {
    if (status === undefined || same(live.status, status)) return live;
    return this.#keep({ ...live, status: clone(status) });
  }

  /** Deletes by name, with no check of who made the object. */
  delete(manifest: any, by?: Author): void {
    const live = this.read(manifest);
    if (live) this.#delete(live, by);
  }

  copyFrom(other: Workload): void {
    Object.assign(this, { down: other.down, refuses: other.refuses });
    this.#entries = new Map(other.#entries);
    this.#writes = other.#writes;
  }

  #delete(live: any, by: Author | undefined, along?: string): void {
    if (isDeleting(live)) return;
    const target = targetOf(live);
    const { name } = live.metadata;
    this.#tell({ action: 'delete', target, before: live, by, along });
    const holds = (each: any) =>
      live.kind === 'Namespace' ? each.metadata.namespace === name : crdNameOf(each) === name;
    if (live.kind === 'Namespace' || live.kind === CRD.kind)
      for (const each of this.all().filter(holds)) this.#delete(each, by, target);

    this.#keep({ ...live, metadata: { ...live.metadata, deletionTimestamp: timestamp(this.clock.now) } });
    for (;;) {
      const all = this.all();
      const held = new Set(all.flatMap(heldBy));
      const free = all.filter((each) => isDeleting(each) && !held.has(targetOf(each)));
      if (free.length === 0) return;
      for (const each of free) this.#entries.delete(idOfLive(each));
    }
  }

  /** A cluster-scoped kind ignores a namespace, and a namespaced one needs it. */
  #locate(manifest: any): { id: string; namespace?: string } {
    const { kind, metadata } = manifest;
    const crdName = crdNameOf(manifest);
    const crd = crdName && this.#entries.get(idFor(groupOf(CRD), CRD.kind, undefined, crdName))?.live;
    if (crdName && !crd)
      throw new Refused(`no matches for kind "${kind}" in version "${manifest.apiVersion}"`);
    const clusterScoped = isClusterScoped(manifest, crd);
    if (!clusterScoped && !metadata.namespace)
      throw new Refused(`${kind} ${metadata.name} needs a namespace`);
    const namespace = clusterScoped ? undefined : metadata.namespace;
    return { id: idFor(groupOf(manifest), kind, namespace, metadata.name), namespace };
  }

  #keep(object: any, managers = this.#entries.get(idOfLive(object))!.managers): any {
    const live = { ...object, metadata: { ...object.metadata, resourceVersion: String(++this.#writes) } };
    this.#entries.set(idOfLive(live), { live, managers });
    return live;
  }

  #tell(change: Change): void {
    this.log.push(change);
    for (const watcher of this.watchers) watcher(change);
  }
}
