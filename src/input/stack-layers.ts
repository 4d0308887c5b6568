// The fields of a ServingStack's or an InferenceCluster's spec that exclude each other.
import { LOAD_BALANCER_ONLY } from '../api/gateway-spec.ts';
import { withField, without } from '../util/json-edit.ts';
import { asList, dig, type Json } from '../util/json.ts';
import { problem } from './problem.ts';
import { checkQueryTotal } from './query-total.ts';
import type { LayerRules } from './settings.ts';

const SERVICE = ['gateway', 'service'];

const hasSecrets = (layer: Json): boolean => asList(dig(layer, ['secrets'])).length > 0;
const hasConfigRef = (layer: Json): boolean => dig(layer, ['providerConfigRef', 'name']) !== undefined;

export const STACK_LAYERS: LayerRules = {
  // A layer's credentials replace those below it, and a Service that is no load balancer drops the options for one.
  visibleUnder(layer, below) {
    const kept =
      hasSecrets(layer) || hasConfigRef(layer) ? without(below, 'secrets', 'providerConfigRef') : below;
    if ((dig(layer, [...SERVICE, 'type']) ?? 'LoadBalancer') === 'LoadBalancer') return kept;
    return LOAD_BALANCER_ONLY.reduce((rest, field) => withField(rest, [...SERVICE, field], undefined), kept);
  },

  check: ({ at, value }) =>
    hasSecrets(value) && hasConfigRef(value)
      ? [problem([...at, 'providerConfigRef'], 'cannot be set beside secrets; remove one of them')]
      : [],

  checkCost: checkQueryTotal,
};
