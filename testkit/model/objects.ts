// Kubernetes objects: their names, their conditions, and the labels and annotations that Crossplane uses.

export const KEY_ANNOTATION = 'crossplane.io/composition-resource-name';
export const EXTERNAL_NAME = 'crossplane.io/external-name';
export const PAUSED = 'crossplane.io/paused';
/** The mark that a refused delete leaves. */
export const DELETION_ATTEMPT = 'usage.crossplane.io/deletion-attempt-with-policy';
export const IN_USE_LABEL = 'crossplane.io/in-use';
export const COMPOSITE_LABEL = 'crossplane.io/composite';

export interface Ref {
  kind: string;
  name: string;
  namespace?: string;
}

/** An XR that composed something, and the XR that composed it in turn. */
export interface Composer extends Ref {
  composer?: Composer;
}

export const refTo = ({ kind, metadata }: any): Ref => ({
  kind,
  name: metadata.name,
  namespace: metadata.namespace,
});

export const idFor = (apiVersion: string, kind: string, namespace: string | undefined, name: string) =>
  `${apiVersion} ${kind} ${namespace ?? ''} ${name}`;

export const idOf = ({ apiVersion, kind, metadata }: any) =>
  idFor(apiVersion, kind, metadata.namespace, metadata.name);

export const groupOf = ({ apiVersion }: any): string =>
  apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));

export const keyOf = (object: any): string | undefined => object.metadata.annotations?.[KEY_ANNOTATION];

export const isDeleting = (object: any) => object.metadata.deletionTimestamp !== undefined;

export const isPaused = (object: any) => object.metadata.annotations?.[PAUSED] === 'true';

export const controllerOf = (object: any) =>
  object.metadata.ownerReferences?.find(({ controller }: any) => controller);

export const uidFrom = (count: number) => `00000000-0000-4000-8000-${String(count).padStart(12, '0')}`;

export const timestamp = (now: number) => `${new Date(now).toISOString().slice(0, 19)}Z`;

export const conditionOf = (object: any, type: string) =>
  object?.status?.conditions?.find((each: any) => each.type === type);

export const condition = (type: string, holds: boolean, reason?: string, message?: string) => ({
  type,
  status: holds ? 'True' : 'False',
  reason,
  message,
});

const CONDITION_FIELDS = ['status', 'reason', 'message', 'observedGeneration'];

/** Sets conditions as Crossplane does: any change resets the time, and none is ever removed. */
export function withConditions(before: any[] = [], changes: any[], now: number): any[] {
  const byType = new Map(before.map((each) => [each.type, each]));
  for (const change of changes) {
    const old = byType.get(change.type);
    if (old && CONDITION_FIELDS.every((field) => old[field] === change[field])) continue;
    const stated = Object.entries(change).filter(([, value]) => value !== undefined);
    byType.set(change.type, { ...Object.fromEntries(stated), lastTransitionTime: timestamp(now) });
  }
  return [...byType.values()];
}
