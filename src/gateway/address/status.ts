// The fields of the XR's status that the Input's `status` paths name.
import { DEFAULT_ADDRESS_PATH, type StatusPaths } from '../../api/inputs.ts';
import { CAPS } from '../../api/statuses.ts';
import type { StatusField } from '../../function/plan.ts';
import type { ResourceView } from '../../resources/views/resource.ts';
import { addressKind } from '../../util/host.ts';
import { asText, isList, type Json } from '../../util/json.ts';

export type StatusValues = Partial<Record<keyof StatusPaths, Json | undefined>>;

/** The address, and the values that come and go with it. */
export interface Published extends StatusValues {
  readonly address?: string | undefined;
}

/** What an XR's status holds now. */
export function readPublished(xr: ResourceView, paths: StatusPaths): Published {
  const address = asText(xr.valueAt(paths.address ?? DEFAULT_ADDRESS_PATH));
  if (address === undefined || addressKind(address) === undefined) return {};
  const listAt = (name: 'addresses' | 'listeners'): Json | undefined => {
    const list = paths[name] && xr.valueAt(paths[name]);
    return isList(list) ? list.slice(0, CAPS[name]) : undefined;
  };
  return {
    address,
    addresses: listAt('addresses'),
    listeners: listAt('listeners'),
    url: paths.url && xr.valueAt(paths.url),
  };
}

/** One field for every path, also those with no value, so that what an earlier step put there is removed. */
export function statusFields(paths: StatusPaths, values: StatusValues): StatusField[] {
  const byName = new Map(Object.entries(values));
  return Object.entries({ address: DEFAULT_ADDRESS_PATH, ...paths }).map(([name, path]) => ({
    path,
    value: byName.get(name),
  }));
}
