// The paths that a route forwards, on its clusters and through a front door.
import type { RouteSpec } from '../api/fleet-spec.ts';

/** Where a model server has OpenAI's API. Its other paths can reveal prompts, load adapters or pause it. */
export const API_PATH = '/v1';

/** An HTTPRoute holds no more. */
export const MAX_RULES = 16;

/** On a cluster, the path names the route. */
export function rootOf({ namespace, name }: Readonly<Record<'namespace' | 'name', string>>): string {
  return `/${namespace}/${name}`;
}

export function isUnder(path: string, prefix: string): boolean {
  return prefix === '/' || `${path}/`.startsWith(`${prefix}/`);
}

/** Leaves out each path that another one covers. */
export function pathsOf({ paths = [API_PATH] }: Pick<RouteSpec, 'paths'>): string[] {
  const distinct = [...new Set(paths)];
  return distinct.filter((path) => !distinct.some((other) => other !== path && isUnder(path, other)));
}
