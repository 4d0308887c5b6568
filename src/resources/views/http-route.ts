import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../util/json.ts';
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
    return backendsOf(this.#rules[0]);
  }

  /** The Service that it sends health checks to. */
  get healthBackend(): Backend | undefined {
    return backendsOf(this.#rules.find(isHealthRule))[0];
  }

  /** The share of its requests that the backend of this name gets. */
  percentOf(backend: string): number {
    const refs = this.backendRefs;
    const weigh = (some: JsonObject[]): number =>
      some.reduce((sum, { weight }) => sum + (asNumber(weight) ?? 1), 0);
    return Math.round((100 * weigh(refs.filter(({ name }) => name === backend))) / (weigh(refs) || 1));
  }

  /** The values that its rules, or only the first `ruleCount` of them, match this header against. */
  matchedValues(header: string, ruleCount?: number): string[] {
    return this.#rules
      .slice(0, ruleCount)
      .flatMap(({ matches }) => asObjects(matches))
      .flatMap(({ headers }) => asObjects(headers))
      .flatMap(({ name, value }) => (name === header ? (asText(value) ?? []) : []));
  }

  /** Whether its first rule changes a request's headers. */
  get editsHeaders(): boolean {
    return asObjects(this.#rules[0]?.filters).some(({ type }) => type === 'RequestHeaderModifier');
  }

  /** Whether its first rule sets this header on a request. */
  setsHeader(header: string): boolean {
    return asObjects(this.#rules[0]?.filters)
      .flatMap(({ requestHeaderModifier }) => asObjects(asObject(requestHeaderModifier).set))
      .some(({ name }) => name === header);
  }

  /** The paths that its rules match, each once. */
  get matchedPaths(): string[] {
    const matches = this.#rules.flatMap((rule) => asObjects(rule.matches));
    return [...new Set(matches.flatMap(({ path }) => asText(asObject(path).value) ?? []))];
  }

  /** The backendRefs of its first rule, as they are written. */
  get backendRefs(): JsonObject[] {
    return asObjects(this.#rules[0]?.backendRefs);
  }

  /** The names of the HTTPRouteFilters that its rules use. */
  get filterNames(): string[] {
    return this.#rules
      .flatMap(({ filters }) => asObjects(filters))
      .flatMap(({ extensionRef }) => asText(asObject(extensionRef).name) ?? []);
  }

  /** Undefined if it names none. */
  get parents(): Parent[] | undefined {
    const parents = asObjects(this.document.get('spec', 'parentRefs')).flatMap((each) => {
      const [namespace, name] = [asText(each.namespace), asText(each.name)];
      return namespace && name ? { name, namespace, sectionName: asText(each.sectionName) } : [];
    });
    return parents.length > 0 ? parents : undefined;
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

  get #rules(): JsonObject[] {
    return asObjects(this.document.get('spec', 'rules'));
  }
}

function backendsOf(rule: JsonObject | undefined): Backend[] {
  const refs = asObjects(rule?.backendRefs);
  const names = new Set(refs.flatMap(({ name }) => asText(name) ?? []));
  return [...names].map((name) => {
    const own = refs.filter((ref) => ref.name === name);
    return own[0]?.kind === 'Service'
      ? { kind: 'Service', name, ports: own.flatMap(({ port }) => asNumber(port) ?? []) }
      : { kind: 'InferencePool', name, ports: [] };
  });
}

/** No other rule of a ModelRoute matches on the method. */
function isHealthRule({ matches }: JsonObject): boolean {
  return asObjects(matches)[0]?.method !== undefined;
}
