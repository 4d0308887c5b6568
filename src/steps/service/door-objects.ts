// The Objects of a service on one front door, as they are composed in one pass.
import type { Cluster } from '../../fleet/cluster.ts';
import { type ClusterKey, itemKeyOf, keyOf, type Part } from '../../fleet/keys.ts';
import { type DesiredEntry, place, type Placed } from '../../fleet/place.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { foundNothing, lookupOf } from '../../function/lookup.ts';
import { annotated } from '../../resources/metadata.ts';
import { newName } from '../../resources/naming.ts';
import { OBJECT, objectOf } from '../../resources/object.ts';
import type { ProviderConfigRef } from '../../resources/provider-config.ts';
import { BackendView } from '../../resources/views/backend.ts';
import { HttpRouteView } from '../../resources/views/http-route.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { asText, type JsonObject } from '../../util/json.ts';

/** What other objects refer to by name. It goes only once nothing on the front door refers to it. */
const REFERRED_TO: readonly Part[] = [
  'doorFilter',
  'modelList',
  'backend',
  'hopService',
  'hopSlice',
  'hopCa',
];

export const SERVICE_PARTS: readonly Part[] = [
  'door',
  'listRoute',
  'modelRoute',
  'modelPolicy',
  ...REFERRED_TO,
];

export interface Wanted {
  readonly part: Part;
  readonly item?: string | undefined;
  /** Undefined to leave it as it is, and not to create it. */
  readonly manifest: JsonObject | undefined;
  readonly query?: string;
  readonly annotations?: Readonly<Record<string, string | undefined>>;
}

export class DoorObjects {
  readonly #xr: NamespacedXr;
  readonly #name: string;
  readonly #cluster: Cluster | undefined;
  readonly #mayCreate: boolean;
  readonly #placed = new Map<string, Placed | undefined>();

  /** With no `cluster`, nothing is known of it. Without `mayCreate`, only what is there already is edited. */
  constructor(xr: NamespacedXr, name: string, cluster: Cluster | undefined, mayCreate: boolean) {
    this.#xr = xr;
    this.#name = name;
    this.#cluster = cluster;
    this.#mayCreate = mayCreate;
  }

  get resources(): DesiredEntry[] {
    return this.all.flatMap(({ resources }) => resources);
  }

  get all(): Placed[] {
    return [...this.#placed.values()].flatMap((each) => each ?? []);
  }

  /** The keys of the observed Objects of these parts. */
  keysOf(...parts: readonly Part[]): ClusterKey[] {
    return this.#xr.objects.filter(({ part, cluster }) => cluster === this.#name && parts.includes(part));
  }

  observed(part: Part, item?: string): ObjectView | undefined {
    return ObjectView.observed(this.#xr.call, this.#keyOf(part, item).text);
  }

  /** Composes an Object, once however often it is asked for. Undefined if there is none yet. */
  put({ part, item, manifest, query, annotations = {} }: Wanted): Placed | undefined {
    const key = this.#keyOf(part, item);
    if (this.#placed.has(key.text)) return this.#placed.get(key.text);
    const [xr, cluster] = [this.#xr, this.#cluster];
    const mayWrite = this.#mayCreate || xr.call.observed.has(key.text);
    const config = cluster?.config ?? this.#lastConfig(key);
    const object =
      manifest && config && mayWrite ? annotated(objectOf(manifest, config, query), annotations) : undefined;
    // One Usage is enough to hold up the cluster's deletion. The provider itself keeps its config for the other Objects.
    const placed = place(xr, { key, cluster, object, uses: part === 'door' ? ['config'] : [] });
    this.#placed.set(key.text, placed);
    return placed;
  }

  keepAll(): void {
    for (const key of this.keysOf(...SERVICE_PARTS)) this.put({ ...key, manifest: undefined });
  }

  /** Keeps what is no longer wanted while something still uses it. So a Backend or a policy goes after its HTTPRoute. */
  keepWhatIsInUse(): void {
    const isUnwanted = ({ text }: ClusterKey): boolean => !this.#placed.has(text);
    const helpers = this.keysOf(...REFERRED_TO).filter(isUnwanted);
    const names = helpers.length > 0 ? this.#namesInUse() : new Set();
    const inUse = [
      ...helpers.filter(({ part, item }) => names.has(this.observed(part, item)?.manifest.name)),
      ...this.keysOf('modelPolicy').filter((key) => isUnwanted(key) && !this.#routeHasGone(key.item)),
    ];
    for (const key of inUse) this.put({ ...key, manifest: undefined });
  }

  /** While the cluster's status is lost, an Object that exists still says how to reach it. */
  #lastConfig({ text }: ClusterKey): ProviderConfigRef | undefined {
    return ObjectView.observed(this.#xr.call, text)?.providerConfigRef;
  }

  #keyOf(part: Part, item: string | undefined): ClusterKey {
    return item === undefined ? keyOf(part, this.#name) : itemKeyOf(part, this.#name, item);
  }

  /** What the HTTPRoutes and the Backends refer to, as they are asked for and as they are on the cluster. */
  #namesInUse(): Set<string | undefined> {
    const versions = this.keysOf('door', 'listRoute', 'modelRoute', 'backend')
      .map(({ part, item }) => this.observed(part, item))
      .flatMap((object) => [object?.manifest, object?.snapshot].flatMap((each) => each ?? []));
    return new Set(
      versions.flatMap((version) => {
        const [route, backend] = [version.as(HttpRouteView), version.as(BackendView)];
        return [
          ...route.filterNames,
          ...route.backendRefs.map(({ name }) => asText(name)),
          ...backend.caNames,
          ...backend.dnsNames.map((name) => name.split('.')[0]),
        ];
      }),
    );
  }

  /** An Object that is dropped leaves the observed state at once, and its HTTPRoute only later. */
  #routeHasGone(route: string | undefined): boolean {
    const { call, namespace } = this.#xr;
    const key = this.#keyOf('modelRoute', route).text;
    const name = newName(xrOf(call), key);
    return (
      !call.observed.has(key) &&
      foundNothing(call, lookupOf('user', { ...OBJECT, namespace, match: { name } }))
    );
  }
}
