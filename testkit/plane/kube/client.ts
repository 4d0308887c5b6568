import { eventually } from '../eventually.ts';
import { type Connection, isNotFound } from './connection.ts';
import { isTrue, type Kind, type KubeObject, type Ref } from './objects.ts';
import { labelQuery, type Listener, type Selection, watch } from './watch.ts';

const MERGE = 'application/merge-patch+json';

const describe = ({ kind, metadata }: Ref) => `${kind} ${metadata.name}`;

function absent(error: unknown): undefined {
  if (!isNotFound(error)) throw error;
}

/** A Kubernetes client for tests. */
export class Client {
  readonly #watches = new Set<AbortController>();

  constructor(private readonly connection: Connection) {}

  /** Throws if there is no such object. */
  async get(ref: Ref): Promise<KubeObject> {
    return this.connection.json('GET', await this.#path(ref));
  }

  find(ref: Ref): Promise<KubeObject | undefined> {
    return this.get(ref).catch(absent);
  }

  async list(kind: Kind, selection: Selection = {}): Promise<KubeObject[]> {
    const path = await this.connection.collection(kind, selection.namespace);
    const { items } = await this.connection.json('GET', `${path}?${labelQuery(selection)}`);
    return items.map((item: object) => ({ apiVersion: kind.apiVersion, kind: kind.kind, ...item }));
  }

  /** Fails if the name is taken. */
  async create(object: KubeObject): Promise<KubeObject> {
    const path = await this.connection.collection(object, object.metadata.namespace ?? 'default');
    return this.connection.json('POST', path, { body: object });
  }

  /** Server-side apply: a field that the last apply had and this one lacks is removed. */
  async apply(object: KubeObject, { dryRun = false } = {}): Promise<KubeObject> {
    const path = `${await this.#path(object)}?fieldManager=harness&force=true${dryRun ? '&dryRun=All' : ''}`;
    return this.connection.json('PATCH', path, { body: object, type: 'application/apply-patch+yaml' });
  }

  /** A JSON merge patch: null removes a field. */
  async patch(ref: Ref, body: object): Promise<KubeObject> {
    return this.connection.json('PATCH', await this.#path(ref), { body, type: MERGE });
  }

  /** With `resourceVersion`, it fails with a 409 if the object has changed since. */
  async patchStatus(ref: Ref, status: object, resourceVersion?: string): Promise<KubeObject> {
    return this.connection.json('PATCH', `${await this.#path(ref)}/status`, {
      body: { metadata: { resourceVersion }, status },
      type: MERGE,
    });
  }

  /** Does not wait for the object to go. One that is gone already is no error. */
  async delete(ref: Ref, propagationPolicy: 'Background' | 'Foreground' | 'Orphan' = 'Background') {
    await this.#path(ref)
      .then((path) => this.connection.json('DELETE', path, { body: { propagationPolicy } }))
      .catch(absent);
  }

  /** As a kubelet does, once a pod's containers have stopped. */
  async deleteNow(pod: Ref): Promise<void> {
    await this.connection
      .json('DELETE', await this.#path(pod), { body: { gracePeriodSeconds: 0 } })
      .catch(absent);
  }

  /** As the scheduler does. */
  async bind(pod: Ref, node: Ref): Promise<void> {
    const body = { metadata: { name: pod.metadata.name }, target: { name: node.metadata.name } };
    await this.connection.json('POST', `${await this.#path(pod)}/binding`, { body });
  }

  /** Reports what exists, then each change, also across restarts. Resolves to a function that stops it. */
  async watch(kind: Kind, listener: Listener, selection: Selection = {}): Promise<() => void> {
    const controller = new AbortController();
    this.#watches.add(controller);
    await watch(this.connection, kind, selection, listener, controller.signal);
    return () => controller.abort();
  }

  /** Waits for a condition to be True, or for a predicate. A failure shows the object's last status. */
  waitFor(ref: Ref, wanted: string | ((object: KubeObject) => unknown), timeout?: number) {
    const holds = typeof wanted === 'string' ? (object: KubeObject) => isTrue(object, wanted) : wanted;
    const check = async () => {
      const object = await this.get(ref);
      if (holds(object)) return object;
      throw new Error(`Its status is ${JSON.stringify(object.status, null, 2)}`);
    };
    return eventually(check, timeout, `${describe(ref)}: ${String(wanted)}`);
  }

  async waitUntilGone(ref: Ref, timeout?: number): Promise<void> {
    const check = async () => {
      const object = await this.find(ref);
      if (object) throw new Error(`Its finalizers are ${JSON.stringify(object.metadata.finalizers)}`);
    };
    await eventually(check, timeout, `${describe(ref)} to go`);
  }

  close(): void {
    for (const controller of this.#watches) controller.abort();
    this.connection.close();
  }

  async #path(ref: Ref): Promise<string> {
    const { name, namespace = 'default' } = ref.metadata;
    return `${await this.connection.collection(ref, namespace)}/${name}`;
  }
}
