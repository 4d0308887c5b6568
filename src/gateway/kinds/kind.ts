import type { GatewayAddress } from '../../resources/views/gateway.ts';
import type { ResourceView, ViewClass } from '../../resources/views/resource.ts';
import type { JsonObject } from '../../util/json.ts';
import type { Listener } from '../address/url.ts';
import type { Rule } from '../readiness/rules.ts';

/** A kind of Kubernetes resource that gets an address. Each is one file in this folder, and is listed in ../registry.ts. */
export interface Kind<V extends ResourceView = ResourceView> {
  /** Empty for Kubernetes's core group. Every version of the group is taken. */
  readonly group: string;
  readonly kind: string;
  /** The view that the methods below are given. */
  readonly View: ViewClass<V>;
  /**
   * The rules behind each value of `readiness.require`. The first must test `has(object.status)`, which guards the
   * others too: in CEL, false && an error is false.
   */
  readonly rules: Readonly<Record<'Address' | 'Programmed', readonly Rule<V>[]>>;
  /** The addresses that may be published. */
  addresses(live: V): readonly GatewayAddress[];
  /** What a URL could lead to. */
  listeners(live: V): Listener[];
  /** The annotations that its LoadBalancer Service has, as far as it shows them. */
  serviceAnnotations?(live: V): JsonObject;
  /** Ends the sentence "There is no URL, as", for a resource with no listeners. */
  readonly whyNoListeners: string;
  /** A sentence for each thing that is wrong, even though the resource may pass its gate. */
  warnings?(live: V): string[];
  /** Why this manifest will never get an address, if that can be told from it. */
  whyNever?(manifest: V): string | undefined;
}

export function isOfKind({ group, kind }: Kind, resource: Pick<ResourceView, 'group' | 'kind'>): boolean {
  return resource.kind === kind && resource.group === group;
}
