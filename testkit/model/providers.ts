// What a test can tell the providers and Envoy Gateway to do.
import { accepted, gateways, holds, loadBalancerOf } from './gateways.ts';
import { isAnswered, policyStatus } from './gateway-policies.ts';
import type { Workload } from './workload.ts';

const CONTROLLER = 'gateway.envoyproxy.io/gatewayclass-controller';

export class Providers {
  /**
   * An eager provider-kubernetes takes a new snapshot in every round, and both providers notice an outage and
   * retry with no delay. They still write only when woken or at their poll. False keeps to the real polls.
   */
  eager = true;
  /** False ends every watch silently, as revoked credentials do. provider-kubernetes v1.3 has none either. */
  watches = true;
  /** The cluster that each of its informers watches. */
  readonly informers = new Map<string, string>();
  /** The live Gateway's status, or a function of its Object that gives it. */
  gateway: any = gateways.pending;
  /** The generation that a Gateway shows, in place of its own. */
  gatewayGeneration: number | undefined;
  /** The status of an HTTPRoute's parent, or undefined for no answer. */
  parent: (parentRef: any, object: any) => any[] | undefined = () => [accepted, holds('ResolvedRefs', true)];
  /** Keys of resources that are not Ready. */
  readonly unready = new Set<string>();
  /** Errors by key. An Object with one stays as Ready as it was, with its last snapshot. */
  readonly errors = new Map<string, string>();
  /** Helm's errors, by the key of a Release whose installs and upgrades fail. */
  readonly failing = new Map<string, string>();
  /** Keys of resources that the provider does not look at. */
  readonly frozen = new Set<string>();

  /** A live object, once Envoy Gateway has answered for it. `object` is the Object that looks at it. */
  answer(cluster: Workload, live: any, object: any): any {
    if (live.kind === 'HTTPRoute') return cluster.report(live, { parents: this.#parentsOf(live, object) });
    if (isAnswered(live)) return cluster.report(live, policyStatus(cluster, live));
    const answered = cluster.report(live, this.statusOf(live, object));
    const generation = live.kind === 'Gateway' && this.gatewayGeneration;
    return generation ? { ...answered, metadata: { ...answered.metadata, generation } } : answered;
  }

  /** The status of a Gateway, a LoadBalancer Service or an Ingress. The last two get the addresses of `gateway`. */
  statusOf({ apiVersion, kind, spec }: any, object: any): any {
    const isBalanced = kind === 'Ingress' || (kind === 'Service' && spec?.type === 'LoadBalancer');
    const isGateway = kind === 'Gateway' && apiVersion.startsWith('gateway.networking.k8s.io/');
    if (!isGateway && !isBalanced) return undefined;
    const status = typeof this.gateway === 'function' ? this.gateway(object) : this.gateway;
    return isBalanced ? loadBalancerOf(status) : status;
  }

  copyFrom(other: Providers): void {
    const {
      eager,
      watches,
      informers,
      gateway,
      gatewayGeneration,
      parent,
      unready,
      errors,
      failing,
      frozen,
    } = other;
    Object.assign(this, {
      eager,
      watches,
      informers: new Map(informers),
      gateway,
      gatewayGeneration,
      parent,
    });
    Object.assign(this, { unready: new Set(unready), frozen: new Set(frozen) });
    Object.assign(this, { errors: new Map(errors), failing: new Map(failing) });
  }

  #parentsOf({ metadata, spec }: any, object: any): object[] {
    return (spec?.parentRefs ?? []).flatMap((parentRef: any) => {
      const conditions = this.parent(parentRef, object)?.map((each) => ({
        observedGeneration: metadata.generation,
        ...each,
      }));
      return conditions ? [{ controllerName: CONTROLLER, parentRef, conditions }] : [];
    });
  }
}
