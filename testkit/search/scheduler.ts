// Runs a World one reconcile at a time, in a random order, and only what a write or a timer has woken.
import { compose, writeConditions } from '../model/composite.ts';
import { isWatchedBy } from '../model/lookups.ts';
import { conditionOf, isDeleting } from '../model/objects.ts';
import { isUsage } from '../model/usages.ts';
import type { World } from '../model/world.ts';
import { Finding } from './finding.ts';
import { Random } from './random.ts';

const MAX_TURNS = 5000;
const STEADY_TTL_SECONDS = 60;
const XR_KINDS = new Set([
  'ClusterSet',
  'InferenceCluster',
  'ServingStack',
  'ServingPool',
  'ModelRoute',
  'ApiKey',
  'ModelService',
]);

export const isXr = ({ kind }: any) => XR_KINDS.has(kind);

export class Scheduler {
  /** How many writes the control plane has seen. */
  writes = 0;
  /** Each number gives the same actions another order of reconciles. */
  timing = 0;
  readonly #xrs = new Set<any>();
  readonly #wokenXrs = new Set<any>();
  readonly #wokenOthers = new Set<any>();
  /** The XRs that have yet to write their conditions, each as it was after its first write. */
  readonly #halfDone = new Map<any, any>();

  constructor(private readonly world: World) {
    for (const xr of world.store.filter(isXr)) this.#xrs.add(xr);
    world.store.watchers.add((object, before, gone) => this.#notice(object, before, gone));
  }

  wakeXrs(): void {
    for (const xr of this.#xrs) this.#wokenXrs.add(xr);
  }

  async runEachXr(): Promise<void> {
    for (const xr of [...this.#halfDone.keys(), ...this.#xrs]) await this.#runXr(xr);
  }

  /** The choices of what runs when. They take one draw from the step's, so that its action does the same under any timing. */
  timingOf(ofStep: Random): Random {
    return new Random(ofStep.below(2 ** 31) + this.timing);
  }

  /** Takes up to `limit` turns. With no limit, it goes on until nothing is awake. Returns whether it took them all. */
  async run(ofStep: Random, limit = Infinity): Promise<boolean> {
    const random = this.timingOf(ofStep);
    // Mostly the XRs are slow, and see many changes at once. Sometimes they see nearly every version.
    const xrOdds = random.pick([2, 10, 30, 30]);
    // And sometimes they do all that they can before any provider stirs.
    let headStart = random.oneIn(3);
    for (let turns = 0; turns < limit; turns++) {
      if (turns === MAX_TURNS)
        throw new Finding('never at rest', `The control plane is still busy after ${turns} turns.`);
      const xrs = this.#halfDone.size + this.#wokenXrs.size;
      const others = this.#wokenOthers.size + this.world.replays.length;
      if (xrs + others === 0) return false;
      headStart &&= xrs > 0;
      if (headStart || others === 0 || (xrs > 0 && random.oneIn(xrOdds)))
        await this.#runXr(random.pick([...this.#halfDone.keys(), ...this.#wokenXrs]));
      else if (random.below(others) < this.world.replays.length) this.world.replay();
      else this.#runOther(random.pick([...this.#wokenOthers]));
    }
    return true;
  }

  /** Moves the clock. An XR on its steady TTL has nothing to wait for, so it runs only after a long time. */
  pass(seconds: number): void {
    const { store } = this.world;
    store.now += seconds * 1000;
    for (const object of store.objects.values()) {
      const { due = Infinity, refused, pass } = store.notesOf(object);
      if (Math.min(due, refused?.due ?? Infinity) <= store.now) this.#wokenOthers.add(object);
      if (!pass) continue;
      const failed = conditionOf(object, 'Synced')?.reason === 'ReconcileError';
      const ttl = pass.ttl < STEADY_TTL_SECONDS ? pass.ttl : 10 * STEADY_TTL_SECONDS;
      if (failed || seconds >= ttl) this.#wokenXrs.add(object);
    }
  }

  async #runXr(xr: any): Promise<void> {
    const { world } = this;
    const written = this.#halfDone.get(xr);
    if (written) {
      this.#halfDone.delete(xr);
      // If someone has written in between, this write conflicts. That write has woken the XR again.
      if (written.metadata === xr.metadata && written.status === xr.status) writeConditions(world, xr);
      return;
    }
    this.#wokenXrs.delete(xr);
    await compose(world, xr, world.pipelineOf(xr)!);
    if (this.#xrs.has(xr)) this.#halfDone.set(xr, { ...xr });
  }

  #runOther(object: any): void {
    this.#wokenOthers.delete(object);
    const { store } = this.world;
    const used = store.notesOf(object).config;
    const hasActed = this.world.control(object);
    // A provider reconciles a config whenever a ProviderConfigUsage has moved away from it.
    const left = used === store.notesOf(object).config ? undefined : store.objects.get(used ?? '');
    if (left) this.#wokenOthers.add(left);
    if (!hasActed) return;
    // A provider looks again at once after a delete. What another creates in that instant, no function can save.
    if (isDeleting(object)) this.world.control(object);
    else this.#wokenOthers.add(object);
  }

  #notice(object: any, before: any, gone: boolean): void {
    const { store } = this.world;
    this.writes++;
    if (gone) {
      for (const each of [this.#xrs, this.#wokenXrs, this.#wokenOthers, this.#halfDone]) each.delete(object);
    } else {
      if (isXr(object)) for (const each of [this.#xrs, this.#wokenXrs]) each.add(object);
      if (before?.metadata !== object.metadata) this.#wokenOthers.add(object);
    }

    for (const xr of this.#xrs)
      if (!this.#wokenXrs.has(xr) && isWatchedBy(store, xr, object, before)) this.#wokenXrs.add(xr);

    // Finalizers and the garbage collector wait for others to go, and a new Usage for its two ends to come.
    if (before && !gone && isDeleting(before) === isDeleting(object)) return;
    const { uid } = object.metadata;
    for (const each of store.objects.values()) {
      const waits = before
        ? isDeleting(each) || each.metadata.ownerReferences?.some((owner: any) => owner.uid === uid)
        : isUsage(each) &&
          [each.spec.of, each.spec.by].some((end) => end?.resourceRef.name === object.metadata.name);
      if (waits) this.#wokenOthers.add(each);
    }
  }
}
