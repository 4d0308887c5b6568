// The model's objects are bare. These add what an API server, Crossplane and the providers put on them.
import { createHash } from 'node:crypto';
import { controllerOf } from '../../testkit/model/objects.ts';

const TIME = '2030-01-01T00:00:00Z';

const hash = (text: string) => createHash('sha256').update(text).digest('hex');
const uidOf = (name: string) => hash(name).replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');

/** The fields that a manager owns. What is under a list or a CRD's schema is owned as a whole. */
function fieldsOf(value: any): object {
  if (typeof value !== 'object' || value === null) return {};
  if (!Array.isArray(value))
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [`f:${key}`, fieldsOf(child)]));
  const keyed = value.flatMap((item) => {
    const key = ['uid', 'type'].find((name) => typeof item?.[name] === 'string');
    return key ? [[`k:${JSON.stringify({ [key]: item[key] })}`, { '.': {}, ...fieldsOf(item) }]] : [];
  });
  return Object.fromEntries(keyed);
}

function withBookkeeping(object: any, manager: string): any {
  const { apiVersion, metadata, spec, status, data } = object;
  const { labels, annotations, ownerReferences, finalizers } = metadata;
  const entry = (name: string, operation: string, fields: object, rest = {}) => ({
    apiVersion,
    manager: name,
    operation,
    time: TIME,
    fieldsType: 'FieldsV1',
    fieldsV1: fieldsOf(JSON.parse(JSON.stringify(fields))),
    ...rest,
  });
  const managedFields = [
    entry(manager, 'Apply', { metadata: { labels, annotations, ownerReferences }, spec, data }),
    ...(finalizers ? [entry('controller', 'Update', { metadata: { finalizers, annotations } })] : []),
    ...(status ? [entry('controller', 'Update', { status }, { subresource: 'status' })] : []),
  ];
  const own = { uid: uidOf(metadata.name), resourceVersion: '1048576', creationTimestamp: TIME };
  return { ...object, metadata: { ...own, ...metadata, managedFields } };
}

/** An object that a user applied. */
export const applied = (object: any) => withBookkeeping(object, 'kubectl');

/** A resource that `owner` composed. */
export function composed(object: any, owner: { apiVersion: string; kind: string; name: string }): any {
  const snapshot = object.status?.atProvider?.manifest;
  const metadata = {
    ...object.metadata,
    annotations: {
      'crossplane.io/external-create-pending': TIME,
      'crossplane.io/external-create-succeeded': TIME,
      ...object.metadata.annotations,
    },
    labels: { 'crossplane.io/composite': owner.name, ...object.metadata.labels },
    finalizers: ['finalizer.managedresource.crossplane.io'],
    ownerReferences: [{ ...owner, uid: uidOf(owner.name), controller: true, blockOwnerDeletion: true }],
  };
  const status = snapshot
    ? { ...object.status, atProvider: { manifest: withBookkeeping(snapshot, 'provider-kubernetes') } }
    : object.status;
  return withBookkeeping(
    { ...object, metadata, status },
    `apiextensions.crossplane.io/composed/${hash(owner.name)}`,
  );
}

/** Any of the model's objects, by whether it has an owner. */
export function stored(object: any): any {
  const owner = controllerOf(object);
  return owner ? composed(object, owner) : applied(object);
}

/** A request of the model's, with every object as a real control plane would send it. */
export function asStored({ observed, requiredResources, ...request }: any): any {
  const xr = observed.composite.resource;
  const owner = { apiVersion: xr.apiVersion, kind: xr.kind, name: xr.metadata.name };
  const map = (object: object, change: (value: any) => object) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
  const resourceRefs = Object.values<any>(observed.resources).map(({ resource }) => ({
    apiVersion: resource.apiVersion,
    kind: resource.kind,
    name: resource.metadata.name,
  }));
  const spec = { ...xr.spec, crossplane: { ...xr.spec.crossplane, resourceRefs } };
  const found = (object: any) => (object.spec?.forProvider ? composed(object, owner) : applied(object));
  return {
    ...request,
    observed: {
      composite: { resource: applied({ ...xr, spec }) },
      resources: map(observed.resources, ({ resource }) => ({ resource: composed(resource, owner) })),
    },
    requiredResources: map(requiredResources, ({ items }) => ({
      items: items.map(({ resource }: any) => ({ resource: found(resource) })),
    })),
  };
}
