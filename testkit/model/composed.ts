// How Crossplane observes, deletes and applies an XR's composed resources.
import { requestDelete } from './deletion.ts';
import { withDefaults } from './managed.ts';
import { COMPOSITE_LABEL, controllerOf, idFor, KEY_ANNOTATION, refTo } from './objects.ts';
import type { Store } from './store.ts';
import { absent, clone, reapplied, same } from './values.ts';
import type { World } from './world.ts';

type ByKey = Record<string, any>;

/** What the XR's resourceRefs name, unless another XR controls it. */
export function observeComposed(store: Store, xr: any): ByKey {
  const observed: ByKey = Object.create(null);
  const { refs = {} } = store.notesOf(xr);
  for (const key in refs) {
    const object = store.objects.get(refs[key]);
    if (object && (controllerOf(object)?.uid ?? xr.metadata.uid) === xr.metadata.uid) observed[key] = object;
  }
  return observed;
}

/** The XR as a function gets it. The model keeps its resourceRefs in its notes, where a test's `apply` leaves them alone. */
export function withResourceRefs(store: Store, xr: any): any {
  const { refs } = store.notesOf(xr);
  if (!refs) return { ...xr };
  const resourceRefs = Object.values(refs).map((id) => {
    const [apiVersion, kind, namespace, name] = id.split(' ');
    return xr.metadata.namespace || !namespace
      ? { apiVersion, kind, name }
      : { apiVersion, kind, name, namespace };
  });
  return { ...xr, spec: { ...xr.spec, crossplane: { ...xr.spec?.crossplane, resourceRefs } } };
}

/** Deletes what is observed and not desired. Returns an error if a Usage refuses that, and the pass then fails. */
export function dropComposed(world: World, xr: any, observed: ByKey, desired: ByKey): string | undefined {
  let error: string | undefined;
  // Crossplane stops at the first refusal, in no fixed order. So any of the others may have gone by then.
  for (const key in observed) {
    // What has lost its owner, as in a restore, is forgotten and not deleted.
    if (Object.hasOwn(desired, key) || !controllerOf(observed[key])) continue;
    world.store.patchMetadata(observed[key], { labels: { [COMPOSITE_LABEL]: null } });
    const refusal = requestDelete(world, observed[key], { propagation: 'Foreground' });
    if (!refusal) continue;
    world.onRefusedDrop(key, xr);
    error ??= `cannot delete composed resource ${key}: ${refusal}`;
  }
  return error;
}

/** Returns the keys of the resources that the API server refused. */
export function applyComposed(world: World, xr: any, observed: ByKey, desired: ByKey): string[] {
  const { store } = world;
  const refs: Record<string, string> = {};
  const unsynced = [];
  for (const key in desired) {
    const { resource } = desired[key];
    const { name, namespace } = placeOf(xr, key, resource, observed[key]);
    const kept = observed[key]?.kind === resource.kind && observed[key].apiVersion === resource.apiVersion;
    refs[key] = kept
      ? store.notesOf(observed[key]).id
      : idFor(resource.apiVersion, resource.kind, namespace, name);
    if (!apply(world, xr, key, resource, { id: refs[key], name, namespace })) unsynced.push(key);
  }
  const notes = store.notesOf(xr);
  // The refs are in the XR's spec, so a change to them is a new generation.
  if (!same(notes.refs ?? {}, refs)) store.patchMetadata(xr, { generation: xr.metadata.generation + 1 });
  notes.refs = refs;
  return unsynced;
}

/** An observed resource keeps its name, whatever the function says. A generated name follows from the XR's UID. */
function placeOf(xr: any, key: string, { metadata }: any, observed: any) {
  if (observed) return observed.metadata;
  const namespace = xr.metadata.namespace ?? metadata?.namespace;
  const name = metadata?.name ?? `${xr.metadata.name}-${key}-${xr.metadata.uid.slice(-6)}`;
  return { name, namespace };
}

/** Whether all that was last applied is still there, so that applying it again would change nothing. */
function isIntact({ metadata, spec }: any, last: any): boolean {
  const holds = (field: string) =>
    Object.entries(last.fields.metadata[field]).every(([key, value]) => metadata[field]?.[key] === value);
  return spec !== undefined && spec === last.spec && holds('labels') && holds('annotations');
}

/** A server-side apply. Its field manager is named after the XR's kind and name, so it survives a new UID. */
function apply({ store, log }: World, xr: any, key: string, resource: any, { id, ...place }: any): boolean {
  const manager = `${xr.kind}/${xr.metadata.name}`;
  const stored = store.objects.get(id);
  if (!stored && store.isTerminating(place.namespace)) return false;
  // The model keeps no resourceVersions here, so one that is stated is never the current one.
  if (stored && resource.metadata?.resourceVersion !== undefined) return false;
  const { applied = {} } = stored ? store.notesOf(stored) : {};
  const controller = stored && controllerOf(stored);
  if (controller && `${controller.kind}/${controller.name}` !== manager) return false;
  const last = applied[manager];
  if (last && controller?.uid === xr.metadata.uid && isIntact(stored, last) && same(last.resource, resource))
    return true;

  const { apiVersion, kind, metadata } = xr;
  const owner = { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true };
  const others = (stored?.metadata.ownerReferences ?? []).filter((each: any) => !each.controller);
  const wanted = clone(resource);
  const fields = {
    ...wanted,
    metadata: {
      ...clone(place),
      labels: { ...wanted.metadata?.labels, [COMPOSITE_LABEL]: metadata.labels[COMPOSITE_LABEL] },
      annotations: { ...wanted.metadata?.annotations, [KEY_ANNOTATION]: key },
      ownerReferences: [owner, ...others],
    },
  };
  delete fields.status;
  const next = withDefaults(stored ? reapplied(stored, last?.fields, fields) : fields);
  if (stored) store.write(stored, { ...absent(stored), ...next });
  else log.push(`created ${key}`);
  const object = stored ?? store.create(next);
  Object.assign(store.notesOf(object), {
    composer: { ...refTo(xr), composer: store.notesOf(xr).composer },
    applied: {
      ...applied,
      [manager]: { resource: wanted, fields, spec: object.spec },
    },
  });
  return true;
}
