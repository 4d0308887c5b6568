import type { Actions } from './action.ts';
import { CHART_ACTIONS } from './charts.ts';
import { CLUSTER_ACTIONS } from './clusters.ts';
import { COMPONENT_ACTIONS } from './components.ts';
import { KEY_ACTIONS } from './keys.ts';
import { MISHAPS } from './mishaps.ts';
import { RESTORES } from './restores.ts';
import { SERVICE_ACTIONS } from './services.ts';
import { TENANT_ACTIONS } from './tenants.ts';

/** A seed stands for the same sequence only while these stay the same. */
export const USUAL_ACTIONS: Actions = {
  ...MISHAPS,
  ...RESTORES,
  ...CHART_ACTIONS,
  ...TENANT_ACTIONS,
  ...COMPONENT_ACTIONS,
  ...CLUSTER_ACTIONS,
};

export const ACTIONS: Actions = { ...USUAL_ACTIONS, ...KEY_ACTIONS, ...SERVICE_ACTIONS };
