import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { Pool } from './find-pool.ts';

/** What all the files of this step know of the ModelRoute in one call. */
export interface Route {
  readonly xr: NamespacedXr;
  readonly spec: RouteSpec;
  readonly pool: Pool;
  readonly controllers: readonly string[];
}
