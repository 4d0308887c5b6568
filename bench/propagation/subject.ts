import { gatewayStatus } from '../../testkit/plane/gateways.ts';
import {
  condition,
  eventually,
  isTrue,
  kinds,
  ref,
  resourceKey,
  WITHOUT_CONTROLLER,
} from '../../testkit/plane/index.ts';
import { compositionOf, isBaseline, type Variant } from './variants.ts';
import { addressOf, type World } from './world.ts';

export type Breaker = 'closed' | 'open';

/** Longer than the provider's slowest poll, with its jitter and a requeue on top. */
const TIMEOUT = 15 * 60_000;
/** Even the smallest stack takes nearly all of its breaker's tokens. It gets most back in this time. */
export const REFILL = 60_000;
const COOLDOWN = 300_000;
/** An open breaker may drop events for this long after its cooldown. */
const HALF_OPEN = 30_000;

/** One InferenceCluster under measurement. */
export class Subject {
  readonly name: string;

  constructor(
    private readonly world: World,
    readonly variant: Variant,
    private readonly padded: boolean,
  ) {
    this.name = world.newName(variant);
  }

  get #cluster() {
    return this.world.clusters.get(this.name);
  }

  get #stack() {
    return this.world.stacks.get(this.name);
  }

  get address(): string | undefined {
    return addressOf(this.#cluster);
  }

  get resourceCount(): number {
    return this.#stack?.spec.crossplane.resourceRefs.length;
  }

  /** Open on the ServingStack, closed on both XRs, or neither. Responsive=False outlasts the breaker. */
  get breaker(): Breaker | undefined {
    const [stack, cluster] = [this.#stack, this.#cluster].map((xr) => {
      const { status, lastTransitionTime = '' } = condition(xr, 'Responsive') ?? {};
      return status === 'False' ? Date.now() - Date.parse(lastTransitionTime) : Infinity;
    });
    if (stack < COOLDOWN) return 'open';
    return Math.min(stack, cluster) > COOLDOWN + HALF_OPEN ? 'closed' : undefined;
  }

  /** Resolves once the Gateway exists, with no address. */
  async install(): Promise<void> {
    const hasGateway = () => this.world.gateways.has(this.name);
    const isOpen = () => this.breaker === 'open';
    await this.world.inTurn(async () => {
      await this.#create();
      // An open breaker can stall a baseline's install for minutes, which the next one need not wait out.
      await this.until('the burst of the install', () => hasGateway() || isOpen());
    });
    await this.until('a Gateway', hasGateway);
    await this.#setAddress(undefined);
    // On a busy machine the burst may be too slow to open it.
    const deadline = Date.now() + 90_000;
    if (this.padded) await this.until('an open breaker', () => isOpen() || Date.now() > deadline);
  }

  /** Seconds from a new address on the Gateway to the InferenceCluster, and on to Schedulable. */
  async timeNewAddress() {
    const { seen } = this.world;
    const address = this.world.newAddress();
    await this.#setAddress(address);
    await this.until(address, () => seen.schedulable.timeOf(address) !== undefined);
    const since = (end?: number) => (end! - seen.onGateway.timeOf(address)!) / 1000;
    return {
      published: since(seen.onCluster.timeOf(address)),
      schedulable: since(seen.schedulable.timeOf(address)),
    };
  }

  /** Not timed. */
  async giveAddress(): Promise<void> {
    const address = this.world.newAddress();
    await this.#setAddress(address);
    await this.#hurry();
    await this.until(address, () => this.address === address && isTrue(this.#cluster, 'Schedulable'));
  }

  /** Not timed. */
  async takeAddress(): Promise<void> {
    await this.#setAddress(undefined);
    await this.#hurry();
    await this.until('the address to go', () => this.address === undefined);
  }

  /** A pause ends its load on the plane, for far less work than a deletion. */
  async retire(): Promise<void> {
    const { kube } = this.world.plane;
    const observers = await this.#objects('gateway-observer');
    for (const each of [this.#cluster!, this.#stack!, ...observers]) {
      await kube.patch(each, { metadata: { annotations: { 'crossplane.io/paused': 'true' } } });
    }
  }

  until(what: string, check: () => boolean) {
    return eventually(check, TIMEOUT, `${what} (${this.name})`);
  }

  async #create(): Promise<void> {
    const { name } = this;
    const { plane, workload } = this.world;
    // The provider acts as a user of the cluster's name, so that the audit log tells the clusters apart.
    await workload.kube.apply({
      ...ref(kinds.ClusterRoleBinding, name),
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'cluster-admin' },
      subjects: [{ kind: 'User', name }],
    });
    await plane.writeKubeconfig(workload, name, 'workload', name);
    await plane.kube.apply({
      ...ref(kinds.InferenceCluster, name),
      spec: {
        crossplane: { compositionRef: { name: compositionOf(this.variant, this.padded) } },
        ...WITHOUT_CONTROLLER,
        namespace: name,
        secrets: [{ type: 'Kubeconfig', name: 'workload', key: 'kubeconfig' }],
        // With no hold, taking the address away returns the cluster to where it was before its first.
        gateway: {
          namespace: name,
          className: name,
          address: { holdSeconds: 0 },
          propagation: this.variant === 'watch' ? { watch: true } : undefined,
        },
      },
    });
  }

  async #setAddress(address: string | undefined): Promise<void> {
    const { kube } = this.variant === 'direct' ? this.world.plane : this.world.workload;
    await kube.patchStatus(this.world.gateways.get(this.name)!, gatewayStatus(address));
  }

  /** Spares a baseline its ten-minute poll between samples. The next poll counts from here. */
  async #hurry(): Promise<void> {
    if (!isBaseline(this.variant)) return;
    const [gated] = await this.#objects('gateway');
    await this.world.plane.kube.patch(gated, { metadata: { annotations: { hurry: String(Date.now()) } } });
  }

  async #objects(key: string) {
    const objects = await this.world.plane.kube.list(kinds.Object, { namespace: this.name });
    return objects.filter((object) => resourceKey(object) === key);
  }
}
