import type { GateOptions } from '../../api/gateway-spec.ts';
import type { Desired } from '../../function/plan.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import type { JsonObject } from '../../util/json.ts';
import type { History } from '../address/history.ts';
import type { Published } from '../address/status.ts';
import type { Kind } from '../kinds/kind.ts';
import type { Criteria } from '../readiness/criteria.ts';
import type { GatewayVerdict } from '../readiness/rules.ts';

/** A composed resource that an address can come from. Each is listed in ../registry.ts. */
export interface Source {
  /** Such as `Service in an Object`. */
  readonly name: string;
  /** The kind that gets the address. An XR has none, as it has been gated already. */
  readonly kind?: Kind;
  takes(resource: ResourceView): boolean;
  follow(request: SourceRequest): Followed;
}

export interface SourceRequest {
  readonly key: string;
  /** The desired resource, with no gate on it yet. Undefined if it is not composed in this pass. */
  readonly desired: JsonObject | undefined;
  readonly observed: ResourceView | undefined;
  /** The fast path's second Object, as it is observed. */
  readonly observer: ResourceView | undefined;
  /** The observer's name. One that Crossplane generates would change with the XR's UID, as it does in a restore. */
  readonly observerName?: string;
  /** Set if the caller already knows why the source is not ready. Its own status is then not used. */
  readonly blocked?: GatewayVerdict | undefined;
  readonly criteria: Criteria;
  readonly options: GateOptions;
  readonly history: History;
  /** Whether the XR has a field for the URL. */
  readonly wantsUrl: boolean;
  /** Whether the addresses are known to be those of nodes. */
  readonly onNodePort?: boolean | undefined;
  /** The annotations of the LoadBalancer Service, if the caller knows them. */
  readonly serviceAnnotations?: JsonObject | undefined;
}

export interface Publication {
  readonly verdict: GatewayVerdict;
  readonly values: Published;
  /** Set while a hold runs. */
  readonly secondsLeft?: number;
}

export interface Followed extends Publication {
  /** The resource that has the address, with its status. Undefined until that is known. */
  readonly live: ResourceView | undefined;
  /** The desired resource with its readiness, and any that the source adds. */
  readonly resources: ReadonlyMap<string, Desired>;
  /** Whether the XR may be Ready. */
  readonly ready: boolean;
}
