// Which pods a pool watches on one cluster.
import { FLEET_DEFAULTS, type PoolSpec } from '../../api/fleet-spec.ts';
import { keyOf } from '../../fleet/keys.ts';
import type { DesiredEntry } from '../../fleet/place.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { ProviderConfigRef } from '../../resources/provider-config.ts';
import { serviceNameOf } from '../../resources/service.ts';
import { ObjectView } from '../../resources/views/object.ts';
import type { WakeFacts } from '../../resources/wake.ts';
import { observe, type Pods, podsOf } from './observers.ts';

export interface Watched {
  readonly resources: readonly DesiredEntry[];
  readonly servers: Pods;
  /** Undefined if the pool has no picker. */
  readonly picker: Pods | undefined;
}

export function watch(
  xr: NamespacedXr,
  spec: PoolSpec,
  cluster: string,
  config: ProviderConfigRef | undefined,
): Watched {
  const { pollSeconds = FLEET_DEFAULTS.pollSeconds } = spec;

  // Until the Service exists, the observers would only report that their targets are missing.
  const service = ObjectView.observed(xr.call, keyOf('service', cluster).text);
  const observer = (key: string, name: string, wake: WakeFacts): DesiredEntry[] => {
    const due = service?.snapshot !== undefined || xr.call.observed.has(key);
    return observe(xr, { key, service: name, config: due ? config : undefined, pollSeconds, wake });
  };

  const [serversKey, serversName] = [keyOf('serversObserver', cluster).text, serviceNameOf(xr.name)];
  const servers = podsOf(xr, serversKey, serversName);
  // It looks again once the Service has been edited, or created again.
  const applied = service?.condition('Synced')?.observedGeneration ?? 0;
  const resources = observer(serversKey, serversName, { generation: applied, uid: service?.snapshot?.uid });

  // AI Gateway ignores the picker's group and kind, and calls the Service of this name.
  const pickerName = spec.endpointPickerRef?.name;
  if (pickerName === undefined) return { resources, servers, picker: undefined };

  // People start the picker along with the servers, and after an outage both observers back off for up to a minute.
  const pickerKey = keyOf('pickerObserver', cluster).text;
  return {
    resources: [...resources, ...observer(pickerKey, pickerName, { servers })],
    servers,
    picker: podsOf(xr, pickerKey, pickerName),
  };
}
