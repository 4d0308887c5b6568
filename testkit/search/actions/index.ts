import type { Actions } from './action.ts';
import { CLUSTER_ACTIONS } from './clusters.ts';
import { COMPONENT_ACTIONS } from './components.ts';
import { MISHAPS } from './mishaps.ts';
import { TENANT_ACTIONS } from './tenants.ts';

export const ACTIONS: Actions = { ...MISHAPS, ...TENANT_ACTIONS, ...COMPONENT_ACTIONS, ...CLUSTER_ACTIONS };
