import { type LabelSelector, labelSelector } from '../../api/fields.ts';
import { asNumber, asObject, asObjects, asText, type Json, type JsonObject } from '../../util/json.ts';
import { byText } from '../../util/text.ts';
import { type ObservedCondition, readConditions } from './conditions.ts';
import { ResourceView } from './resource.ts';

export const GATEWAY_GROUP = 'gateway.networking.k8s.io';

export type GatewayAddress = Readonly<{ type?: string | undefined; value: string }>;

export function readAddresses(value: Json | undefined): GatewayAddress[] {
  return asObjects(value).map((entry) => ({ type: asText(entry.type), value: asText(entry.value) ?? '' }));
}

export interface ListenerSpec {
  readonly name: string;
  readonly protocol?: string | undefined;
  readonly port?: number | undefined;
  readonly hostname?: string | undefined;
  readonly allowedRoutes: AllowedRoutes;
}

export interface AllowedRoutes {
  readonly from: string;
  readonly selector: LabelSelector | undefined;
  /** Empty if it takes every kind that suits its protocol. */
  readonly kinds: readonly string[];
}

function readAllowedRoutes({ namespaces, kinds }: JsonObject): AllowedRoutes {
  const { from, selector } = asObject(namespaces);
  return {
    from: asText(from) ?? 'Same',
    selector: selector === undefined ? undefined : labelSelector.safeParse(selector).data,
    kinds: asObjects(kinds).flatMap(({ kind }) => asText(kind) ?? []),
  };
}

export interface ListenerStatus {
  readonly name: string;
  readonly conditions: readonly ObservedCondition[];
}

/** Gateway API's Gateway. */
export class GatewayView extends ResourceView {
  #addresses: readonly GatewayAddress[] | undefined;
  #listenerStatuses: readonly ListenerStatus[] | undefined;

  get className(): string | undefined {
    return this.text('spec', 'gatewayClassName');
  }

  /** Its own parameters, such as an EnvoyProxy, as NAMESPACE/NAME. */
  get parametersRef(): string | undefined {
    const name = this.text('spec', 'infrastructure', 'parametersRef', 'name');
    return name && `${this.namespace ?? ''}/${name}`;
  }

  /** The annotations that its controller puts on what it makes for the Gateway, such as the Service. */
  get infrastructureAnnotations(): JsonObject {
    return asObject(this.document.get('spec', 'infrastructure', 'annotations'));
  }

  get addresses(): readonly GatewayAddress[] {
    return (this.#addresses ??= readAddresses(this.document.get('status', 'addresses')));
  }

  get listeners(): ListenerSpec[] {
    return asObjects(this.document.get('spec', 'listeners')).map((listener) => ({
      name: asText(listener.name) ?? '',
      protocol: asText(listener.protocol),
      port: asNumber(listener.port),
      hostname: asText(listener.hostname),
      allowedRoutes: readAllowedRoutes(asObject(listener.allowedRoutes)),
    }));
  }

  /** In order of name, as a controller may report them in any order. */
  get listenerStatuses(): readonly ListenerStatus[] {
    return (this.#listenerStatuses ??= asObjects(this.document.get('status', 'listeners'))
      .map((listener) => ({
        name: asText(listener.name) ?? '',
        conditions: readConditions(listener.conditions),
      }))
      .sort((a, b) => byText(a.name, b.name)));
  }

  /** The condition of this type, if it has this status and describes the present spec. */
  currentCondition(type: string, status: boolean): ObservedCondition | undefined {
    return this.conditions.find(
      (each) => each.type === type && each.status === status && this.isCurrent(each),
    );
  }
}
