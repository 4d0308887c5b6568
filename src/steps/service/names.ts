// A service's path, and the names of what it puts on a front door. These are stored on live clusters.
import type { NamespacedXr } from '../../fleet/xr.ts';
import { SERVICE_ROUTE_SUFFIX } from '../../gateway/script/contract.ts';
import { withSuffix } from '../../resources/naming.ts';
import { digest } from '../../util/text.ts';

/** Crossplane gives no XR a longer name. A ModelRoute's HTTPRoute has its XR's name, so it can take none that is longer. */
const MAX_XR_NAME = 63;
const HASH_LENGTH = 10;

/** No namespace has a dot, so no two services have one path, and no route has a service's. */
export function serviceRoot({ namespace, name }: NamespacedXr): string {
  return `/${namespace}.${name}`;
}

/** `SERVICE.WHAT-HASH.KIND`, where the hash is as long as it must be. */
function objectName({ name }: NamespacedXr, what: string, suffix: string): string {
  const stem = `${name}.${what.replaceAll('.', '-')}-`;
  const length = Math.max(HASH_LENGTH, MAX_XR_NAME + 1 - stem.length - suffix.length);
  return stem + digest(length, name, what) + suffix;
}

/** The ModelService that an object of this name belongs to, if it is one of a service's HTTPRoutes. */
export function serviceOfObject(name: string): string | undefined {
  return name.length > MAX_XR_NAME ? name.split('.').slice(0, -2).join('.') : undefined;
}

/** The HTTPRoute that lets callers in. The Gateway's script knows it by its suffix. */
export function doorName(xr: NamespacedXr): string {
  return objectName(xr, 'door', SERVICE_ROUTE_SUFFIX);
}

/** Of a model's HTTPRoute, and of its BackendTrafficPolicy. */
export function modelRouteName(xr: NamespacedXr, route: string): string {
  return objectName(xr, route, '.model');
}

export function listRouteName(xr: NamespacedXr, page: string): string {
  return objectName(xr, page, '.lists');
}

/** Of an object that is no HTTPRoute. It is a DNS label that starts with a letter, as a Service needs. */
export function helperName({ name }: NamespacedXr, what: string): string {
  return withSuffix(`service-${name.slice(0, 20)}-${what}`, digest(16, 'ModelService', name, what));
}
