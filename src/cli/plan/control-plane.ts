// The resources of the control plane, as they change while the plan is worked out.
import type { Requirement } from '../../function/plan.ts';
import { describeTarget } from '../../resources/target.ts';
import { USAGE } from '../../resources/usage.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import { UsageView } from '../../resources/views/usage.ts';
import { topologicalOrder } from '../../util/graph.ts';
import { asText, type JsonObject, sameJson } from '../../util/json.ts';
import type { Stored } from './stored.ts';

export class ControlPlane {
  /** Counts every change, so that it shows when all has come to rest. */
  writes = 0;
  /** What has been deleted, by id and in order, each as it was at that moment. */
  readonly deleted = new Map<string, Stored>();
  readonly #resources = new Map<string, Stored>();
  /** The same resources in groups, so that a large fleet is not searched whole: by name, by label and by composer. */
  readonly #groups = new Map<string, Map<string, Stored>>();

  constructor(resources: Iterable<Stored>) {
    for (const resource of resources) this.put(resource);
  }

  /** In order of creation. */
  all(): Stored[] {
    return [...this.#resources.values()];
  }

  get(id: string): Stored | undefined {
    return this.#resources.get(id);
  }

  put(resource: Stored): void {
    const old = this.get(resource.id);
    if (sameJson(old?.json, resource.json)) return;
    this.writes++;
    this.#resources.set(resource.id, resource);
    const groups = this.#groupsOf(resource);
    for (const group of old ? this.#groupsOf(old) : [])
      if (!groups.includes(group)) group.delete(resource.id);
    for (const group of groups) group.set(resource.id, resource);
  }

  /** Also deletes all that it composed. */
  delete(resource: Stored): void {
    const stored = this.get(resource.id);
    if (!stored) return;
    this.writes++;
    this.#resources.delete(resource.id);
    for (const group of this.#groupsOf(stored)) group.delete(resource.id);
    this.deleted.set(resource.id, resource);
    for (const each of usersFirst(this.composedBy(resource))) this.delete(each);
  }

  /** An owner is known by its name and not its UID, so that an XR from a file finds its live resources. */
  composedBy(xr: ResourceView): Stored[] {
    return [...this.#group(composerGroup(xr)).values()].filter(
      ({ namespace }) => xr.namespace === undefined || namespace === xr.namespace,
    );
  }

  /** The XR that composed it, even if that has been deleted. Undefined if no file has that XR. */
  composerOf({ composer, namespace }: Stored): Stored | undefined {
    if (!composer) return undefined;
    const { group, kind = '', name = '' } = composer;
    const ids = [namespace, undefined].map((each) => describeTarget({ group, kind, namespace: each, name }));
    return ids.map((id) => this.get(id) ?? this.deleted.get(id)).find((xr) => xr !== undefined);
  }

  /** The XRs above it, innermost first. */
  ancestorsOf(resource: Stored): Stored[] {
    const ancestors: Stored[] = [];
    // A file can hold a cycle of owners, which a control plane cannot.
    for (let xr = this.composerOf(resource); xr && !ancestors.includes(xr); xr = this.composerOf(xr))
      ancestors.push(xr);
    return ancestors;
  }

  /** Crossplane's answer to a lookup. */
  find(requirement: Requirement): Stored[] {
    const { kind, match } = requirement;
    const [group = kind] = 'name' in match ? [nameGroup(kind, match.name)] : labelGroups(kind, match.labels);
    return [...this.#group(group).values()].filter((each) => selects(requirement, each));
  }

  #groupsOf({ kind = '', name = '', labels, composer }: Stored): Map<string, Stored>[] {
    const names = [kind, nameGroup(kind, name), ...labelGroups(kind, labels)];
    return [...names, ...(composer ? [composerGroup(composer)] : [])].map((each) => this.#group(each));
  }

  #group(name: string): Map<string, Stored> {
    const group = this.#groups.get(name) ?? new Map<string, Stored>();
    this.#groups.set(name, group);
    return group;
  }
}

/** By label and with no namespace, a lookup spans all namespaces. By name it does not. */
export function selects({ apiVersion, kind, namespace, match }: Requirement, resource: Stored): boolean {
  const matches =
    'name' in match
      ? resource.name === match.name && (resource.namespace ?? namespace) === namespace
      : Object.entries(match.labels).every(([key, value]) => resource.label(key) === value) &&
        (!namespace || resource.namespace === namespace);
  return matches && resource.kind === kind && resource.apiVersion === apiVersion;
}

function nameGroup(kind: string, name: string): string {
  return `${kind} named ${name}`;
}

function labelGroups(kind: string, labels: JsonObject): string[] {
  return Object.entries(labels).map(([key, value]) => `${kind} labelled ${key}=${asText(value) ?? ''}`);
}

function composerGroup({ group, kind = '', name = '' }: ResourceView): string {
  return `composed by ${kind}.${group} ${name}`;
}

/** The order in which the Usages among these resources let them go. */
function usersFirst(resources: readonly Stored[]): Stored[] {
  const nameOf = (end: Pick<ResourceView, 'kind' | 'name'> | undefined): string =>
    `${end?.kind ?? ''} ${end?.name ?? ''}`;
  const users = new Map(resources.map((each): [string, string[]] => [nameOf(each), []]));
  for (const usage of resources.filter(({ kind }) => kind === USAGE.kind).map((each) => each.as(UsageView)))
    users.get(nameOf(usage.of))?.push(nameOf(usage.by));
  const order = topologicalOrder(users);
  const rank = new Map((order.ok ? order.value : []).map((name, index) => [name, index]));
  return resources.toSorted((a, b) => (rank.get(nameOf(a)) ?? 0) - (rank.get(nameOf(b)) ?? 0));
}
