// The Objects that pools and routes put on clusters, and the Usages that let those be deleted cleanly.
import { ANNOTATION } from '../function/names.ts';
import type { Call, Desired } from '../function/plan.ts';
import { carryForward } from '../resources/carry.ts';
import { composedName } from '../resources/naming.ts';
import { OBJECT, objectOf } from '../resources/object.ts';
import { CLUSTER_CONFIG, type ProviderConfigRef } from '../resources/provider-config.ts';
import { type Reference, usageKey, usageOf, userIsGone } from '../resources/usage.ts';
import { merge } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';
import type { Tenant } from './tenant.ts';

/** Resource keys are these, then the cluster's name. */
export const PREFIX = { namespace: 'namespace-', pool: 'pool-', route: 'route-' } as const;

const USED = ['config', 'stack'] as const;

export function remoteObject(
  call: Call,
  key: string,
  manifest: JsonObject,
  config: ProviderConfigRef,
  celQuery?: string,
): JsonObject {
  return { ...objectOf(manifest, config, celQuery), metadata: { name: composedName(call, key) } };
}

/** Once Ready, an Object is looked at only every ten minutes, and the status that it shows would freeze. */
export function polled(object: JsonObject): JsonObject {
  return merge(object, { metadata: { annotations: { [ANNOTATION.pollInterval]: '60s' } } });
}

export function carried(call: Call, key: string): JsonObject | undefined {
  const observed = call.observed.get(key);
  return observed && carryForward(observed);
}

/** Keeps a cluster's config, and its stack if given, until the Object with this key has been deleted. */
export function protect(
  call: Call,
  key: string,
  config: ProviderConfigRef,
  stack?: Reference,
): [string, Desired][] {
  const user = { ...OBJECT, name: composedName(call, key) };
  const used = { config: { ...CLUSTER_CONFIG, name: config.name, namespace: '' }, stack };
  return USED.flatMap((what) => {
    const [of, usage] = [used[what], usageKey(what, key)];
    const resource = of && { ...usageOf(of, user), metadata: { name: composedName(call, usage) } };
    return resource ? [[usage, { resource, ready: true }]] : [];
  });
}

/** Adds the observed Usages that are not in `resources`, for as long as their users exist. */
export function keepUsages(
  { call, requirements }: Tenant,
  prefix: string,
  resources: Map<string, Desired>,
): void {
  for (const [key, observed] of call.observed) {
    const lead = USED.map((what) => usageKey(what, '')).find((each) => key.startsWith(each + prefix));
    if (lead === undefined || resources.has(key) || call.earlier.resources.has(key)) continue;
    const user = key.slice(lead.length);
    if (call.observed.has(user) || !userIsGone(call, key, observed, requirements)) {
      resources.set(key, { resource: carryForward(observed), ready: true });
    }
  }
}
