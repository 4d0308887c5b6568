// The control plane's API server. A stored object keeps its identity, so that a test can hold on to it.
// A write replaces its top-level fields and never edits what is under them, so a shallow copy is a snapshot.
import { type Composer, idFor, idOf, isDeleting, timestamp, uidFrom } from './objects.ts';
import type { Pass } from './pipeline.ts';
import { merged, same } from './values.ts';

/** What Kubernetes and the controllers know of an object, apart from what it says itself. */
export interface Notes {
  id: string;
  /** What each writer last applied. */
  applied?: Record<string, any>;
  /** The XR that last composed it. */
  composer?: Composer;
  /** An XR's resourceRefs: the id of each composed resource, by key. */
  refs?: Record<string, string>;
  /** Whether Crossplane has chosen the revision of an XR's Composition. */
  hasRevision?: boolean;
  /** An XR's last pass, and the requirements of each step in its last one that succeeded. */
  pass?: Pass;
  asked?: Record<string, any>[];
  /** The conditions that an XR's second status write will store. */
  unwritten?: any[];
  /** A managed resource's ProviderConfigUsage: the id of the config that it last connected through. */
  config?: string;
  /** What the provider saw at its last reconcile, when its next is due, and how often in a row it has retried. */
  seen?: object;
  watched?: object;
  due?: number;
  retries?: number;
  /** For a Namespace that is being deleted: the kinds that go first. The real order is random. */
  firstKinds?: string[];
  /** When the garbage collector was first refused, and when it will try again. */
  refused?: { since: number; due: number };
}

/** `before` is undefined for a new object. */
export type Watcher = (object: any, before: any, gone: boolean) => void;

export class Store {
  now = Date.parse('2030-01-01T00:00:00Z');
  readonly objects = new Map<string, any>();
  readonly watchers = new Set<Watcher>();
  readonly #notes = new WeakMap<object, Notes>();
  readonly #uids = new Map<string, any>();
  #created = 0;

  notesOf(object: any): Notes {
    return this.#notes.get(object) ?? this.#notes.get(this.find(object)) ?? { id: idOf(object) };
  }

  /** The stored object with this one's kind and name. */
  find(object: any): any {
    return this.objects.get(this.#notes.get(object)?.id ?? idOf(object));
  }

  withUid(uid: string): any {
    return this.#uids.get(uid);
  }

  /** Nothing can be created in a namespace that is being deleted. */
  isTerminating(namespace: string | undefined): boolean {
    const stored = namespace && this.objects.get(idFor('v1', 'Namespace', undefined, namespace));
    return Boolean(stored) && isDeleting(stored);
  }

  filter(test: (object: any) => unknown): any[] {
    const found = [];
    for (const object of this.objects.values()) if (test(object)) found.push(object);
    return found;
  }

  create(object: any): any {
    const stored = { ...object, metadata: { ...object.metadata, ...this.#birth() } };
    this.#add(stored, { id: idOf(stored) });
    this.#tell(stored, undefined, false);
    return stored;
  }

  /** Replaces top-level fields, and returns whether that changed anything. */
  write(object: any, fields: Record<string, any>): boolean {
    const changed = Object.keys(fields).filter((field) => !same(object[field], fields[field]));
    if (changed.length === 0) return false;
    const before = { ...object };
    for (const field of changed) {
      if (fields[field] === undefined) delete object[field];
      else object[field] = fields[field];
    }
    if (changed.includes('spec'))
      object.metadata = { ...object.metadata, generation: before.metadata.generation + 1 };
    if (isDeleting(object) && !isDeleting(before) && !object.metadata.finalizers?.length) this.remove(object);
    else this.#tell(object, before, false);
    return true;
  }

  /** Applies a merge patch to the metadata. */
  patchMetadata(object: any, patch: object): boolean {
    return this.write(object, { metadata: merged(object.metadata, patch) });
  }

  addFinalizer(object: any, name: string): void {
    const { finalizers = [] } = object.metadata;
    if (!finalizers.includes(name)) this.patchMetadata(object, { finalizers: [...finalizers, name] });
  }

  removeFinalizer(object: any, name: string): void {
    const rest = (object.metadata.finalizers ?? []).filter((each: string) => each !== name);
    if (rest.length === 0 && isDeleting(object)) this.remove(object);
    else this.patchMetadata(object, { finalizers: rest });
  }

  /** Starts a deletion that admission has allowed. The object goes with its last finalizer. */
  terminate(object: any): void {
    if (isDeleting(object)) return;
    const generation = object.metadata.generation + 1;
    this.patchMetadata(object, { deletionTimestamp: timestamp(this.now), generation });
  }

  remove(object: any): void {
    this.objects.delete(this.notesOf(object).id);
    this.#uids.delete(object.metadata.uid);
    this.#tell(object, object, true);
  }

  /** Stores an object that was removed as a new one of the same name. A test's reference to it is live again. */
  reissue(object: any, notes: Notes): void {
    object.metadata = { ...object.metadata, ...this.#birth() };
    this.#add(object, { ...notes });
    this.#tell(object, undefined, false);
  }

  copyFrom(other: Store): void {
    this.objects.clear();
    this.#uids.clear();
    this.now = other.now;
    this.#created = other.#created;
    for (const object of other.objects.values()) this.#add({ ...object }, { ...other.notesOf(object) });
  }

  #birth(): object {
    return { uid: uidFrom(++this.#created), creationTimestamp: timestamp(this.now), generation: 1 };
  }

  #add(object: any, notes: Notes): void {
    this.objects.set(notes.id, object);
    this.#notes.set(object, notes);
    this.#uids.set(object.metadata.uid, object);
  }

  #tell(object: any, before: any, gone: boolean): void {
    for (const watcher of this.watchers) watcher(object, before, gone);
  }
}
