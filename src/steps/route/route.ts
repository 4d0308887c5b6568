import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { RouteInput } from '../../api/inputs.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { Pool } from './find-pool.ts';

/** What all the files of this step know of the ModelRoute in one call. */
export interface Route {
  readonly xr: NamespacedXr;
  readonly spec: RouteSpec;
  /** The pool in poolRef. destination.ts says which pool gets the requests on each cluster. */
  readonly pool: Pool;
  readonly poolType: RouteInput['pools'];
  readonly controllers: readonly string[];
}
