import type { Parent } from '../../resources/views/http-route.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import type { Callers } from './callers.ts';
import type { DoorObjects } from './door-objects.ts';

/** What the files of this step know of the ModelService on one front door, once all its lookups are answered. */
export interface Site {
  readonly xr: NamespacedXr;
  readonly controllers: readonly string[];
  readonly callers: Callers;
  readonly gateway: Parent;
  readonly objects: DoorObjects;
  /** True while its cluster's status is lost. Keys are then still followed, but hops, lists and healthz stay as they are. */
  readonly isStatusLost: boolean;
}
