import { gatewayStatus } from '../../testkit/plane/gateways.ts';
import {
  condition,
  eventually,
  isTrue,
  kinds,
  type KubeObject,
  resourceKey,
} from '../../testkit/plane/index.ts';
import { addCluster, PATIENCE } from '../plane/clusters.ts';
import { released } from '../plane/release.ts';
import type { Breaker, Variant } from './results.ts';
import { compositionOf } from './variants.ts';
import { addressOf, type World } from './world.ts';

const COMPOSITIONS: Record<Variant, string | undefined> = {
  'gate-alone': compositionOf('gate-alone'),
  release: released('inference-cluster-gateway'),
  ours: undefined,
};

/** A breaker stays open for this long. Responsive=False can outlast it. */
const COOLDOWN_MS = 300_000;

function breakerOf(xr: KubeObject): Breaker | undefined {
  const { status, lastTransitionTime = '' } = condition(xr, 'Responsive') ?? {};
  if (status === 'True') return 'closed';
  return Date.now() - Date.parse(lastTransitionTime) < COOLDOWN_MS ? 'open' : undefined;
}

/** One InferenceCluster under measurement. */
export class Subject {
  readonly name: string;

  constructor(
    private readonly world: World,
    readonly variant: Variant,
  ) {
    this.name = world.newName(variant);
  }

  get #xrs(): KubeObject[] {
    return [this.world.clusters.get(this.name)!, this.world.stacks.get(this.name)!];
  }

  /** The state of both XRs' breakers, if it is the same. */
  get breaker(): Breaker | undefined {
    const [cluster, stack] = this.#xrs.map(breakerOf);
    return cluster === stack ? cluster : undefined;
  }

  /** Resolves once it is Schedulable. */
  async install(): Promise<this> {
    await addCluster(this.world, this.name, COMPOSITIONS[this.variant]);
    await this.#until('a Gateway', () => this.world.gateways.has(this.name));
    const address = this.world.newAddress();
    await this.#setAddress(address);
    await this.#hurry();
    await this.#untilSchedulable(address);
    return this;
  }

  /** Writes to both XRs until Crossplane has had enough of them. */
  async openBreakers(): Promise<void> {
    const { kube } = this.world.plane;
    for (let write = 0; write < 60; write++)
      for (const xr of this.#xrs)
        await kube.patch(xr, { metadata: { annotations: { burst: String(write) } } });
    await this.#until('open breakers', () => this.breaker === 'open');
  }

  /** Seconds from a new address on the Gateway to the InferenceCluster, and on to Schedulable. */
  async timeNewAddress() {
    const { seen } = this.world;
    const address = this.world.newAddress();
    await this.#setAddress(address);
    await this.#untilSchedulable(address);
    const since = (end?: number) => (end! - seen.onGateway.timeOf(address)!) / 1000;
    return {
      published: since(seen.onCluster.timeOf(address)),
      schedulable: since(seen.schedulable.timeOf(address)),
    };
  }

  /** Not timed. */
  async takeAddress(): Promise<void> {
    await this.#setAddress(undefined);
    await this.#hurry();
    await this.#until('the address to go', () => {
      const [cluster] = this.#xrs;
      return addressOf(cluster) === undefined && !isTrue(cluster, 'Schedulable');
    });
  }

  #until(what: string, check: () => boolean) {
    return eventually(check, PATIENCE, `${what} (${this.name})`);
  }

  #untilSchedulable(address: string) {
    return this.#until(address, () => this.world.seen.schedulable.timeOf(address) !== undefined);
  }

  async #setAddress(address: string | undefined): Promise<void> {
    await this.world.workload.kube.patchStatus(this.world.gateways.get(this.name)!, gatewayStatus(address));
  }

  /** Spares the gate alone its poll between samples. The next poll counts from here. */
  async #hurry(): Promise<void> {
    if (this.variant !== 'gate-alone') return;
    const { kube } = this.world.plane;
    const objects = await kube.list(kinds.Object, { namespace: this.name });
    const gated = objects.find((object) => resourceKey(object) === 'gateway')!;
    await kube.patch(gated, { metadata: { annotations: { hurry: String(Date.now()) } } });
  }
}
