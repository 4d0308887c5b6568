import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { RouteInput } from '../../api/inputs.ts';
import type { IssuedKey } from '../../fleet/access/find-keys.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { Pool } from './find-pool.ts';

export interface RouteKeys {
  /** All of the namespace's keys. */
  readonly issued: readonly IssuedKey[];
  /** Of those that open the route, the digests that there is room for, and a count of the rest. */
  readonly digests: readonly string[];
  readonly tooMany: number;
}

/** What all the files of this step know of the ModelRoute in one call. */
export interface Route {
  readonly xr: NamespacedXr;
  readonly spec: RouteSpec;
  /** The pool in poolRef. destination.ts says which pool gets the requests on each cluster. */
  readonly pool: Pool;
  /** Undefined if it has none, or if that names the pool in poolRef. */
  readonly canary: { readonly pool: Pool; readonly percent: number } | undefined;
  /** Undefined if it needs no key, and until the ApiKeys have been looked up. */
  readonly keys: RouteKeys | undefined;
  readonly poolType: RouteInput['pools'];
  readonly controllers: readonly string[];
}
