import { asNumber, asObject, asObjects, asText } from '../../util/json.ts';
import { type ObservedCondition, readConditions } from './conditions.ts';
import { ResourceView } from './resource.ts';

/** A Gateway that a route attaches to, or one listener of it. */
export type Parent = Readonly<{ namespace: string; name: string; sectionName?: string | undefined }>;

export interface ParentStatus extends Parent {
  readonly conditions: readonly ObservedCondition[];
}

/** Where an HTTPRoute sends requests. */
export interface Backend {
  readonly kind: 'InferencePool' | 'Service';
  readonly name: string;
  /** Empty for an InferencePool, which lists its own. */
  readonly ports: readonly number[];
}

/** Gateway API's HTTPRoute. */
export class HttpRouteView extends ResourceView {
  /** The first of `backends`. */
  get backend(): Backend | undefined {
    return this.backends[0];
  }

  /** One for each pool that it sends requests to. All the rules that forward requests have the same backends. */
  get backends(): Backend[] {
    const [rule] = asObjects(this.document.get('spec', 'rules'));
    const refs = asObjects(rule?.backendRefs);
    const names = new Set(refs.flatMap(({ name }) => asText(name) ?? []));
    return [...names].map((name) => {
      const own = refs.filter((ref) => ref.name === name);
      return own[0]?.kind === 'Service'
        ? { kind: 'Service', name, ports: own.flatMap(({ port }) => asNumber(port) ?? []) }
        : { kind: 'InferencePool', name, ports: [] };
    });
  }

  /** The values that its rules match this header against. */
  matchedValues(header: string): string[] {
    return asObjects(this.document.get('spec', 'rules'))
      .flatMap(({ matches }) => asObjects(matches))
      .flatMap(({ headers }) => asObjects(headers))
      .flatMap(({ name, value }) => (name === header ? (asText(value) ?? []) : []));
  }

  /** The names of the HTTPRouteFilters that its rules use. */
  get filterNames(): string[] {
    return asObjects(this.document.get('spec', 'rules'))
      .flatMap(({ filters }) => asObjects(filters))
      .flatMap(({ extensionRef }) => asText(asObject(extensionRef).name) ?? []);
  }

  /** What these controllers say of each parent. Another controller's entry for the same Gateway is left out. */
  parentStatuses(controllers: readonly string[], ownNamespace: string): ParentStatus[] {
    return asObjects(this.document.get('status', 'parents')).flatMap((entry) => {
      const parentRef = asObject(entry.parentRef);
      const name = asText(parentRef.name);
      if (name === undefined || !controllers.some((each) => each === entry.controllerName)) return [];
      return {
        namespace: asText(parentRef.namespace) ?? ownNamespace,
        name,
        sectionName: asText(parentRef.sectionName),
        conditions: readConditions(entry.conditions),
      };
    });
  }
}
