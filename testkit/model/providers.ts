// Plays provider-kubernetes, provider-helm and Envoy Gateway, with no delay.
import { compileQuery } from '../../src/cel/query.ts';
import { clone, keyOf, withConditions } from './objects.ts';

const CONTROLLER = 'gateway.envoyproxy.io/gatewayclass-controller';

const holds = (type: string, status: boolean, rest = {}) => ({
  type,
  status: status ? 'True' : 'False',
  ...rest,
});

const accepted = holds('Accepted', true, { reason: 'Accepted' });

/** Statuses of a Gateway. */
export const gateways = {
  pending: {
    conditions: ['Accepted', 'Programmed'].map((type) => ({ type, status: 'Unknown', reason: 'Pending' })),
  },
  unassigned: {
    conditions: [
      accepted,
      holds('Programmed', false, {
        reason: 'AddressNotAssigned',
        message: 'No addresses have been assigned to the Gateway',
      }),
    ],
  },
  refused: {
    conditions: [
      holds('Accepted', false, { reason: 'InvalidParameters', message: 'the EnvoyProxy is invalid' }),
    ],
  },
  serving: (...values: string[]) => ({
    addresses: values.map((value) => ({ type: /^[\d.]+$|:/.test(value) ? 'IPAddress' : 'Hostname', value })),
    conditions: [accepted, holds('Programmed', true, { reason: 'Programmed' })],
    listeners: [{ name: 'http', attachedRoutes: 0, conditions: [holds('ResolvedRefs', true)] }],
  }),
};

export class Providers {
  /** The live Gateway's status, or a function of its Object that gives it. */
  gateway: any = gateways.pending;
  gatewayGeneration = 1;
  /** The status of an HTTPRoute's parent, or undefined for no answer. */
  parent: (parentRef: any, object: any) => any[] | undefined = () => [accepted, holds('ResolvedRefs', true)];
  /** Keys of resources that are not Ready. */
  readonly unready = new Set<string>();
  /** Errors by key. An Object with one stays as Ready as it was, with its last snapshot. */
  readonly errors = new Map<string, string>();
  /** Keys of Objects that the provider does not look at. */
  readonly frozen = new Set<string>();
  readonly #live = new Map<string, { manifest: any; text: string; version: number }>();

  report(object: any, now: number): void {
    const key = keyOf(object) ?? '';
    if (!object.spec?.forProvider || this.frozen.has(key)) return;
    const { generation: observedGeneration } = object.metadata;
    const message = this.errors.get(key);
    const changes = [holds('Synced', !message, { observedGeneration, message })];
    let atProvider = object.status?.atProvider;
    if (!message) {
      const manifest = object.kind === 'Object' ? this.#look(object) : undefined;
      const query: any = compileQuery(object.spec.readiness?.celQuery ?? 'true');
      changes.push(holds('Ready', !this.unready.has(key) && query.value.evaluate(manifest).holds));
      atProvider = { manifest };
    }
    object.status = clone({
      atProvider,
      conditions: withConditions(object.status?.conditions, changes, now),
    });
  }

  #look(object: any): any {
    const { manifest: wanted } = object.spec.forProvider;
    const id = JSON.stringify([
      object.spec.providerConfigRef?.name,
      wanted.kind,
      wanted.metadata.namespace,
      wanted.metadata.name,
    ]);
    const before = this.#live.get(id);
    const observes = String(object.spec.managementPolicies) === 'Observe';
    const manifest = observes && before ? before.manifest : wanted;
    const generation = manifest.kind === 'Gateway' ? this.gatewayGeneration : object.metadata.generation;
    const live = {
      ...manifest,
      metadata: { ...manifest.metadata, generation },
      status: this.#status(manifest, object),
    };
    const text = JSON.stringify(live);
    const version = (before?.version ?? 0) + Number(text !== before?.text);
    this.#live.set(id, { manifest, text, version });
    return { ...live, metadata: { ...live.metadata, resourceVersion: String(version) } };
  }

  #status({ kind, spec }: any, object: any): any {
    if (kind === 'Gateway') return typeof this.gateway === 'function' ? this.gateway(object) : this.gateway;
    if (kind !== 'HTTPRoute') return undefined;
    const parents = spec.parentRefs.flatMap((parentRef: any) => {
      const conditions = this.parent(parentRef, object)?.map((each) => ({
        observedGeneration: object.metadata.generation,
        ...each,
      }));
      return conditions ? [{ controllerName: CONTROLLER, parentRef, conditions }] : [];
    });
    return { parents };
  }
}
