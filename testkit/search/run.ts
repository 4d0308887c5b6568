// One sequence as it is played: what the users want, the World that acts on it, and the oracle that watches.
import { conditionOf, gateways, kubeconfigSecret, underTest, World } from '../model/index.ts';
import { controllerOf, idOf, isDeleting, isPaused } from '../model/objects.ts';
import { clone, same } from '../model/values.ts';
import type { Version } from '../model/versions.ts';
import { emptyIntent, type Intent, WORKLOADS } from './intent.ts';
import { checkFinished, checkNothingLeft, unfinished } from './oracle/endings.ts';
import { IssuedKeys } from './oracle/keys.ts';
import { Oracle } from './oracle/oracle.ts';
import { checkMovesEnded, checkStates } from './oracle/serving.ts';
import type { Random } from './random.ts';
import { compositionsOf, misspeltSecret, objectsOf, runPods } from './render.ts';
import { isXr, Scheduler } from './scheduler.ts';

/** Longer than a provider's backoff, and than its poll of what is not Ready. */
const SHORT_WAIT = 61;
/** Longer than every poll and every backoff. */
export const LONG_WAIT = 1001;
const MAX_WAITS = 30;

const KINDS = {
  stack: 'InferenceCluster',
  pool: 'ServingPool',
  route: 'ModelRoute',
  key: 'ApiKey',
  service: 'ModelService',
};

/** Takes the lock out: an XR that asks who has a lock is told only of its own live resources. */
function withoutLock(request: any): any {
  const { uid } = request.observed.composite.resource.metadata;
  const isOwn = ({ resource }: any) => controllerOf(resource)?.uid === uid && !isDeleting(resource);
  const answers = Object.entries<any>(request.requiredResources).map(([name, answer]) => [
    name,
    name.startsWith('lock-') ? { items: answer.items.filter(isOwn) } : answer,
  ]);
  return { ...request, requiredResources: Object.fromEntries(answers) };
}

const hasReason = (xr: any, wanted: string): boolean =>
  (xr.status?.conditions ?? []).some(({ reason }: any) => reason === wanted);

export class Run {
  readonly scheduler: Scheduler;
  readonly keys: IssuedKeys;
  /** Whether an XR has reported a Conflict. Timing matters most where two want the same object. */
  hadConflict = false;
  readonly counts = { calls: 0, create: 0, change: 0, delete: 0, plans: 0, plansThatDelete: 0 };

  private constructor(
    readonly world: World,
    readonly oracle: Oracle,
    public intent: Intent,
    public version: Version,
  ) {
    this.scheduler = new Scheduler(world);
    this.keys = new IssuedKeys(world);
    this.#use(version);
    world.store.watchers.add((object) => {
      this.hadConflict ||= isXr(object) && hasReason(object, 'Conflict');
    });
    for (const [name, cluster] of world.clusters) {
      cluster.watchers.add((change) => {
        if (change.by) this.counts[change.action]++;
        oracle.judge(name, change);
      });
    }
  }

  static empty(version: Version): Run {
    const world = new World();
    Object.assign(world.providers, { eager: false, gateway: gateways.serving('203.0.113.10') });
    world.onRefusedDrop = () => {};
    for (const name of WORKLOADS) world.addCluster(name);
    world.runControllers();
    const intent = emptyIntent();
    Object.assign(world.compositions, compositionsOf(intent.composition, version));
    return new Run(world, new Oracle(intent), intent, version);
  }

  /** Only a run that is at rest can be forked. */
  fork(): Run {
    return new Run(this.world.fork(), this.oracle.fork(), this.intent, this.version);
  }

  /** One `kubectl apply` of all that the edit changes. */
  edit(change: (intent: Intent) => unknown): void {
    const before = this.intent;
    const after = clone(before);
    change(after);
    this.intent = after;
    this.oracle.hear(this.intent);
    const applied = new Map(objectsOf(before).map((object) => [idOf(object), object]));
    for (const object of objectsOf(this.intent))
      if (!same(applied.get(idOf(object)), object)) this.world.apply(object);
    if (!same(before.composition, this.intent.composition)) this.#applyCompositions();
    for (const [workload, pools] of Object.entries(after.pods))
      for (const [pool, pods] of Object.entries(pools))
        if (!same(before.pods[workload][pool], pods)) runPods(this.world.clusters.get(workload)!, pool, pods);
  }

  /** The new version can answer only for XRs that it has seen, so each runs once before anything else happens. */
  async upgrade(): Promise<void> {
    this.#use(underTest);
    this.#applyCompositions();
    await this.scheduler.runEachXr();
  }

  xr(role: keyof typeof KINDS, name: string): any {
    return this.world.store.filter(({ kind, metadata }) => kind === KINDS[role] && metadata.name === name)[0];
  }

  /** Runs until a wait brings nothing new. */
  async rest(ofStep: Random, seconds = SHORT_WAIT): Promise<void> {
    const { scheduler } = this;
    const random = scheduler.timingOf(ofStep);
    await scheduler.run(random);
    for (let waits = 0; waits < MAX_WAITS; waits++) {
      const { writes } = scheduler;
      scheduler.pass(seconds);
      await scheduler.run(random);
      if (scheduler.writes > writes) continue;
      if (!this.isWell()) return;
      if (this.version === underTest) checkStates(this.world);
      this.keys.check(this.intent);
      this.oracle.calm();
      return;
    }
  }

  /** A restored XR waits half an hour for what never comes back, such as a cluster that has been deleted since. */
  async outlastRestore(random: Random): Promise<void> {
    const waits = (xr: any) => isXr(xr) && hasReason(xr, 'Restoring');
    if (this.world.store.filter(waits).length > 0) await this.rest(random, 1800);
  }

  /** No outage, no typo, no XR that is paused or fails, and no deletion under way. */
  isWell(): boolean {
    const { world, intent } = this;
    const fails = (xr: any) => isPaused(xr) || conditionOf(xr, 'Synced')?.status !== 'True';
    return (
      ![...world.clusters.values()].some(({ down }) => down) &&
      ![intent.composition, ...Object.values(intent.clusters)].some(({ typo }) => typo) &&
      !world.store.filter(isXr).some(fails) &&
      unfinished(world).length === 0
    );
  }

  /** Ends every outage, typo and pause. Then every deletion must end. */
  async finish(random: Random): Promise<void> {
    const { world } = this;
    for (const cluster of world.clusters.values()) cluster.down = false;
    // A cluster that was deleted with a misspelt Secret can no longer be edited, so that Secret is made.
    for (const name of WORKLOADS) world.apply(kubeconfigSecret(misspeltSecret(name), name));
    for (const xr of world.store.filter(isPaused)) world.pause(xr, false);
    this.edit(({ composition, clusters }) =>
      [composition, ...Object.values(clusters)].forEach((each) => delete each.typo),
    );
    await this.rest(random, LONG_WAIT);
    await this.outlastRestore(random);
    if (this.#deleteGatewaysInTheWay()) await this.rest(random, LONG_WAIT);
    checkFinished(world);
    const failing = world.store.filter(
      (xr) => isXr(xr) && !isDeleting(xr) && conditionOf(xr, 'Synced')?.status !== 'True',
    );
    checkNothingLeft(this.oracle, () => failing.length === 0);
    if (failing.length === 0) checkMovesEnded(world);
  }

  /** A Gateway that the users have let go of holds its class, as it should. They delete it, as docs/deleting.md says. */
  #deleteGatewaysInTheWay(): boolean {
    const found = [...this.world.clusters].flatMap(([name, cluster]) => {
      const classes = cluster.all().filter((each) => each.kind === 'GatewayClass' && isDeleting(each));
      const holdsOne = ({ spec }: any) =>
        classes.some(({ metadata }) => metadata.name === spec?.gatewayClassName);
      return this.oracle
        .leftOnPurpose(name)
        .filter(holdsOne)
        .map((gateway) => ({ cluster, gateway }));
    });
    for (const { cluster, gateway } of found) cluster.delete(gateway);
    return found.length > 0;
  }

  #use(version: Version): void {
    this.version = version;
    this.world.use(version, (request, now) => {
      this.counts.calls++;
      return version.direct(process.env.WITHOUT_LOCK ? withoutLock(request) : request, now);
    });
  }

  #applyCompositions(): void {
    Object.assign(this.world.compositions, compositionsOf(this.intent.composition, this.version));
    this.scheduler.wakeXrs();
  }
}
