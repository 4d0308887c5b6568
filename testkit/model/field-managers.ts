// Server-side apply, with force. Every list counts as one field.
import { isEmpty, isMap, merged, same } from './values.ts';

/** The fields that each manager holds. Where two hold one field, they agree on its value. */
export type Managers = Readonly<Record<string, any>>;

/** All of a manifest but its identity and its status. */
export function fieldsOf(manifest: any): object {
  const { labels, annotations } = manifest.metadata;
  const metadata = {
    labels: isEmpty(labels) ? undefined : labels,
    annotations: isEmpty(annotations) ? undefined : annotations,
  };
  return {
    ...manifest,
    apiVersion: undefined,
    kind: undefined,
    status: undefined,
    metadata: isEmpty(metadata) ? undefined : metadata,
  };
}

/** The manager takes each field that it gives another value, and shares those that it leaves as they are. */
export function afterApply(managers: Managers, manager: string, fields: object): Managers {
  const others = Object.entries(managers).map(([name, held]) => [name, unlessChanged(held, fields)]);
  const all = { ...Object.fromEntries(others), [manager]: merged({}, fields) };
  return Object.fromEntries(Object.entries<any>(all).filter(([, held]) => !isEmpty(held)));
}

/** A field exists for as long as any manager holds it. */
export const contentOf = (managers: Managers): any => Object.values(managers).reduce(merged, {});

function unlessChanged(held: any, applied: any): any {
  if (applied === undefined || same(held, applied)) return held;
  if (!isMap(held) || !isMap(applied)) return undefined;
  const rest = Object.entries(held)
    .map(([key, value]) => [key, unlessChanged(value, applied[key])])
    .filter(([, value]) => value !== undefined);
  return rest.length > 0 ? Object.fromEntries(rest) : undefined;
}
