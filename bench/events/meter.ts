// Runs an XR only when Crossplane would, and counts what that costs. Crossplane runs an XR when it changes, when something
// that it composes or has looked up changes, and when its TTL ends.
import { STEADY_TTL_SECONDS } from '../../src/resources/ttl.ts';
import { sizeOf } from '../../src/util/size.ts';
import type { World } from '../../testkit/model/index.ts';
import { isWatchedBy } from '../../testkit/model/lookups.ts';
import { stored } from '../requests/stored.ts';

/** How far the clock moves at a time. */
const TICK_SECONDS = 5;

export interface Cost {
  calls: number;
  /** Of the requests. */
  bytes: number;
  /** Crossplane applies every desired resource in every pass, changed or not. */
  applies: number;
  /** The XRs that ran, and those whose status changed. */
  ran: Set<any>;
  changed: Set<any>;
}

const nothing = (): Cost => ({ calls: 0, bytes: 0, applies: 0, ran: new Set(), changed: new Set() });

export class Meter {
  #cost = nothing();
  /** The requests of the pass that is running, and whether the step has asked for a schema in it. */
  #pass = { requests: [] as number[], wantsSchema: false };
  #writes = 0;
  /** As in Crossplane's queue, an XR that is woken again while it waits runs once. */
  readonly #woken = new Set<any>();
  /** When each XR's TTL ends. */
  readonly #due = new Map<any, number>();

  constructor(private readonly world: World) {
    const { transport } = world;
    world.providers.eager = false;
    world.transport = async (request, now) => {
      const response = await transport(request, now);
      this.#pass.requests.push(bytesOf(request));
      this.#pass.wantsSchema ||= Object.keys(response.requirements?.schemas ?? {}).length > 0;
      return response;
    };
    for (const xr of world.store.filter((each) => world.pipelineOf(each))) this.#due.set(xr, world.now);
    world.store.watchers.add((object, before) => this.#notice(object, before));
  }

  /** All that happens in so many seconds. */
  during(seconds: number): Promise<Cost> {
    return this.#run(seconds, true);
  }

  /** What an event sets off in so many seconds. The passes that would come at rest too are left out. */
  after(event: () => void, seconds: number): Promise<Cost> {
    event();
    return this.#run(seconds, false);
  }

  async #run(seconds: number, withSteadyPasses: boolean): Promise<Cost> {
    const { world } = this;
    for (let passed = 0; passed < seconds; passed += TICK_SECONDS) {
      world.now += TICK_SECONDS * 1000;
      for (const [xr, due] of this.#due)
        if (due <= world.now && (withSteadyPasses || world.lastPass(xr)?.ttl < STEADY_TTL_SECONDS))
          this.#woken.add(xr);
      for (let before = -1; this.#writes !== before;) {
        before = this.#writes;
        world.runControllers();
        for (const xr of this.#woken) await this.#reconcile(xr);
      }
    }
    const cost = this.#cost;
    this.#cost = nothing();
    return cost;
  }

  async #reconcile(xr: any): Promise<void> {
    const [cost, { status }] = [this.#cost, xr];
    this.#woken.delete(xr);
    this.#pass = { requests: [], wantsSchema: false };
    await this.world.reconcile(xr);
    const { requests, wantsSchema } = this.#pass;
    // Crossplane answers a request for a schema with a second call, which the model makes only for a kind that it has one of.
    if (wantsSchema && requests.length === 1) requests.push(requests[0]!);
    const { desired, ttl } = this.world.lastPass(xr);
    cost.calls += requests.length;
    for (const bytes of requests) cost.bytes += bytes;
    cost.applies += Object.keys(desired.resources).length;
    cost.ran.add(xr);
    if (xr.status !== status) cost.changed.add(xr);
    this.#due.set(xr, this.world.now + ttl * 1000);
  }

  #notice(object: any, before: any): void {
    const { store } = this.world;
    this.#writes++;
    if (this.world.pipelineOf(object)) this.#woken.add(object);
    for (const xr of this.#due.keys()) if (isWatchedBy(store, xr, object, before)) this.#woken.add(xr);
  }
}

/** A write replaces an object's top-level fields, so its size holds for as long as these are the same. */
const sizes = new WeakMap<object, { spec: unknown; status: unknown; bytes: number }>();

function storedBytesOf({ resource }: any): number {
  const { metadata, spec, status } = resource;
  const known = sizes.get(metadata);
  if (known && known.spec === spec && known.status === status) return known.bytes;
  const { encodedBytes: bytes } = sizeOf(stored(resource));
  sizes.set(metadata, { spec, status, bytes });
  return bytes;
}

/** The size of a request as a real control plane sends it. To encode each one would take minutes. */
export function bytesOf({ input, observed, requiredResources }: any): number {
  const found = Object.values<any>(requiredResources).flatMap(({ items }) => items);
  const resources = [observed.composite, ...Object.values(observed.resources), ...found];
  const names = [...Object.keys(observed.resources), ...Object.keys(requiredResources)];
  return resources.reduce((sum, each) => sum + storedBytesOf(each), sizeOf([input, names]).encodedBytes);
}
