import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { RouteInput } from '../../api/inputs.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { RouteKeys } from './access.ts';
import type { Pool } from './find-pool.ts';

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
