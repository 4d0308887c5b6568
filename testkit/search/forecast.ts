// What `plan` says an edit would delete is what the model then deletes.
import { conditionOf, underTest } from '../model/index.ts';
import { same } from '../model/values.ts';
import type { Change } from '../model/workload.ts';
import { Finding } from './finding.ts';
import { type Intent, podsOf } from './intent.ts';
import { actualDeletions, compositionWith, liveIn, planOf, plannedDeletions } from './plan.ts';
import type { Random } from './random.ts';
import { objectsOf } from './render.ts';
import { LONG_WAIT, type Run } from './run.ts';
import { isXr } from './scheduler.ts';

/** A plan costs as much as half a sequence, so only one edit in this many gets one. */
const ODDS = process.env.PLAN_EVERY_EDIT ? 1 : 4;

/** It is begun before an action, and checked after it. */
export class Forecast {
  readonly #live: any[];
  readonly #intent: Intent;
  readonly #calls: number;
  readonly #logged: number[];

  /** For a run that is at rest. Undefined if it is not calm, or if this action is not among the sample. */
  static begin(run: Run, seed: number): Forecast | undefined {
    // `plan` always runs today's code, so it says nothing of the release.
    const runsToday = run.version === underTest && !process.env.MODEL_RELEASE;
    const isCalm = () => run.isWell() && run.world.store.filter(isXr).length > 0;
    return runsToday && seed % ODDS === 0 && isCalm() ? new Forecast(run) : undefined;
  }

  private constructor(private readonly run: Run) {
    this.#live = liveIn(run.world);
    this.#intent = run.intent;
    this.#calls = run.counts.calls;
    this.#logged = [...run.world.clusters.values()].map(({ log }) => log.length);
  }

  /** Whether the action was one edit to the users' files, and no more. Pods that stop or start are in no file. */
  get applies(): boolean {
    const { intent, counts } = this.run;
    return intent !== this.#intent && same(intent.pods, this.#intent.pods) && counts.calls === this.#calls;
  }

  /** Plans from the files after the edit and the live resources before it, then lets the edit take its course. */
  async check(random: Random): Promise<void> {
    const { run } = this;
    const { world, intent } = run;
    const compositions = Object.entries(world.compositions).map(([name, [input]]) =>
      compositionWith(name, input),
    );
    const git = [...objectsOf(intent), ...compositions];
    const plan = planOf({ git, live: this.#live }, { prune: true, now: world.now });
    await run.rest(random);

    if (!plan.ok) {
      if (world.store.filter(isXr).some(isRefused)) return;
      throw new Finding('plan refuses good input', plan.error.join('\n'));
    }
    if (world.store.filter(isXr).some((xr) => world.lastPass(xr)?.fatal))
      throw new Finding('plan accepts bad input', 'The function refuses the edit, and plan does not.');
    const planned = plannedDeletions(plan.value);
    const deleted = await this.#awaitDeletions(planned, random);
    run.counts.plans++;
    if (planned.length > 0) run.counts.plansThatDelete++;
    if (same(planned, deleted)) return;
    const missesNone = deleted.every((each) => planned.includes(each));
    // `plan` assumes that every component installs. If one cannot, a route that would move to its cluster stays where it is.
    const onlyRoutesStay = planned.every((each) => deleted.includes(each) || each.startsWith('HTTPRoute '));
    if (missesNone && onlyRoutesStay && world.store.filter(isXr).some(hasFailingComponent)) return;
    const kind = missesNone ? 'plan says too much' : 'plan misses a deletion';
    throw new Finding(
      kind,
      `plan: ${planned.join(', ') || 'nothing'}; model: ${deleted.join(', ') || 'nothing'}`,
    );
  }

  /** What the model deletes, once it has had all that a planned deletion may wait for. */
  async #awaitDeletions(planned: string[], random: Random): Promise<string[]> {
    // A drain, or the garbage collector's backoff, may outlast a short wait.
    if (!same(planned, this.#deleted())) await this.run.rest(random, LONG_WAIT);
    const deleted = this.#deleted();
    if (planned.every((each) => deleted.includes(each))) return deleted;

    // A drain also waits for servers on the new cluster. `plan` lists what it deletes once they have started.
    this.run.edit(startMissingPods);
    await this.run.rest(random, LONG_WAIT);
    return this.#deleted();
  }

  #deleted(): string[] {
    const workloads = [...this.run.world.clusters.values()];
    return actualDeletions(
      workloads.flatMap(({ log }, index) => ofLiveObjects(log.slice(this.#logged[index]))),
    );
  }
}

/** A new Composition reaches a stack before a new spec does, so an edit can make an object and delete it again. */
function ofLiveObjects(changes: Change[]): Change[] {
  const made = new Set(
    changes.flatMap(({ action, after }) => (action === 'create' ? after.metadata.uid : [])),
  );
  return changes.filter(({ before }) => !made.has(before?.metadata.uid));
}

function startMissingPods(intent: Intent): void {
  for (const [workload, pools] of Object.entries(intent.pods))
    for (const pool of Object.keys(intent.pools)) {
      const { servers, pickers } = podsOf(intent, workload, pool);
      pools[pool] = { servers: servers || 1, pickers: pickers || 1 };
    }
}

const hasFailingComponent = (xr: any) => conditionOf(xr, 'ComponentsReady')?.message.includes('Failing');

const isRefused = (xr: any) => conditionOf(xr, 'Synced')?.status === 'False' || hasFailingComponent(xr);
