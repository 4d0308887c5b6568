import type { Actions } from './action.ts';
import { CHART_ACTIONS } from './charts.ts';
import { CLUSTER_ACTIONS } from './clusters.ts';
import { COMPONENT_ACTIONS } from './components.ts';
import { MISHAPS } from './mishaps.ts';
import { RESTORES } from './restores.ts';
import { TENANT_ACTIONS } from './tenants.ts';

export const ACTIONS: Actions = {
  ...MISHAPS,
  ...RESTORES,
  ...CHART_ACTIONS,
  ...TENANT_ACTIONS,
  ...COMPONENT_ACTIONS,
  ...CLUSTER_ACTIONS,
};
