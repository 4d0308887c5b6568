// A small model of Crossplane, for the unit tests and the demo. The end-to-end tests use the real one.
import { Ready } from '@crossplane-org/function-sdk-typescript';
import { clone, idOf, KEY_ANNOTATION, keyOf, shippedInput, timestamp, withConditions } from './objects.ts';
import { type Pass, runPipeline, type Step } from './pipeline.ts';
import { Providers } from './providers.ts';
import { inProcess, type Transport } from './transport.ts';

const MAX_ROUNDS = 40;

const DEFAULT_COMPOSITIONS: Record<string, string> = {
  InferenceCluster: 'inference-cluster-gateway',
  ServingStack: 'serving-stack-gateway',
  ServingPool: 'serving-pool',
  ModelRoute: 'model-route',
};

export class World {
  now = Date.parse('2030-01-01T00:00:00Z');
  readonly objects = new Map<string, any>();
  readonly providers = new Providers();
  /** Pipelines by the XR's kind, in place of the shipped Compositions. Undefined leaves that kind alone. */
  readonly pipelines: Record<string, Step[] | undefined> = {};
  /** Entries such as `created gateway` and `deleted gateway`. */
  readonly log: string[] = [];
  /** Keys of resources whose finalizer hangs once they are deleted. */
  readonly stuck = new Set<string>();
  /** Changes the answer to a requirement. Undefined leaves it unanswered. */
  answer: (found: any[], selector: any) => any[] | undefined = (found) => found;
  readonly #composed = new Map<string, Map<string, string>>();
  readonly #passes = new Map<string, Pass>();

  constructor(private readonly transport: Transport = inProcess) {}

  /** Creates or replaces an object, and keeps its status. Returns the stored object, which stays live. */
  apply(object: any): any {
    const stored = this.objects.get(idOf(object)) ?? {};
    const { generation = 0, creationTimestamp = timestamp(this.now) } = stored.metadata ?? {};
    const changed = generation === 0 || JSON.stringify(stored.spec) !== JSON.stringify(object.spec);
    Object.assign(stored, clone(object));
    Object.assign(stored.metadata, { creationTimestamp, generation: generation + Number(changed) });
    this.objects.set(idOf(object), stored);
    return stored;
  }

  delete(object: any): void {
    this.objects.delete(idOf(object));
  }

  /** An XR's composed resources, by key. */
  resourcesOf(xr: any): Record<string, any> {
    const entries = [...(this.#composed.get(idOf(xr)) ?? [])].map(([key, id]) => [key, this.objects.get(id)]);
    return Object.fromEntries(entries.filter(([, object]) => object));
  }

  lastPass(xr: any): Pass {
    return this.#passes.get(idOf(xr))!;
  }

  /** Each XR reconciles once, and then the providers report. */
  async round(): Promise<void> {
    for (const object of [...this.objects.values()]) {
      const steps = this.#pipelineOf(object);
      if (steps && !object.metadata.deletionTimestamp) await this.#reconcile(object, steps);
    }
    for (const object of [...this.objects.values()]) {
      if (object.metadata.deletionTimestamp && keyOf(object) && !this.stuck.has(keyOf(object)!))
        this.delete(object);
      else this.providers.report(object, this.now);
    }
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

  #pipelineOf({ kind, spec }: any): Step[] | undefined {
    const name = spec?.crossplane?.compositionRef?.name ?? DEFAULT_COMPOSITIONS[kind];
    return kind in this.pipelines ? this.pipelines[kind] : name && [shippedInput(name)];
  }

  #find(selector: any): any[] | undefined {
    const { apiVersion, kind, namespace, matchName, matchLabels } = selector;
    const found = [...this.objects.values()].filter(
      ({ metadata, ...type }) =>
        type.apiVersion === apiVersion &&
        type.kind === kind &&
        (!namespace || metadata.namespace === namespace) &&
        (matchLabels
          ? Object.entries(matchLabels.labels).every(([key, value]) => metadata.labels?.[key] === value)
          : metadata.name === matchName),
    );
    return this.answer(clone(found), selector);
  }

  async #reconcile(xr: any, steps: Step[]): Promise<void> {
    const before = this.resourcesOf(xr);
    const resources = Object.fromEntries(
      Object.entries(before).map(([key, resource]) => [key, { resource }]),
    );
    const observed = clone({ composite: { resource: xr }, resources });
    const pass = await runPipeline(
      steps,
      observed,
      (request) => this.transport(request, this.now),
      (selector) => this.#find(selector),
    );
    this.#passes.set(idOf(xr), pass);
    const desired = Object.entries<any>(pass.desired.resources);
    const { resource: composite, ready: verdict } = pass.desired.composite ?? {};
    const ready =
      verdict !== Ready.READY_FALSE && desired.every(([, each]) => each.ready === Ready.READY_TRUE);
    const own = pass.fatal
      ? [{ type: 'Synced', status: 'False', message: pass.fatal }]
      : [
          { type: 'Synced', status: 'True' },
          { type: 'Ready', status: ready ? 'True' : 'False' },
        ];
    const conditions = withConditions(xr.status?.conditions, [...pass.conditions, ...own], this.now);
    xr.status = { ...(pass.fatal ? xr.status : composite?.status), conditions };
    if (pass.fatal) return;

    for (const [key, resource] of Object.entries(before))
      if (!pass.desired.resources[key]) this.#drop(key, resource);
    const ids = desired.map(([key, { resource }]) => {
      const {
        name = `${xr.metadata.name}-${key}`,
        namespace,
        annotations,
        ...metadata
      } = resource.metadata ?? {};
      const place = { name, namespace: xr.metadata.namespace ?? namespace };
      const stored = this.apply({
        ...resource,
        metadata: { ...metadata, ...place, annotations: { ...annotations, [KEY_ANNOTATION]: key } },
      });
      if (!before[key]) this.log.push(`created ${key}`);
      else if (idOf(before[key]) !== idOf(stored)) throw new Error(`${key} was renamed.`);
      return [key, idOf(stored)] as const;
    });
    this.#composed.set(idOf(xr), new Map(ids));
  }

  #drop(key: string, resource: any): void {
    const protects = ({ kind, spec, metadata }: any) =>
      kind === 'Usage' &&
      !metadata.deletionTimestamp &&
      spec.of.kind === resource.kind &&
      spec.of.resourceRef?.name === resource.metadata.name;
    // The real one would fail the pass, and the XR's status would freeze.
    if ([...this.objects.values()].some(protects))
      throw new Error(`${key} was dropped while a Usage protects it.`);
    resource.metadata.deletionTimestamp = timestamp(this.now);
    this.log.push(`deleted ${key}`);
  }
}
