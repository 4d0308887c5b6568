// The HTTPRouteFilters of a service. All but one are answers that the front door gives by itself, in OpenAI's shapes.
import { WRONG_KEY } from '../../fleet/access/rules.ts';
import { directResponse } from '../../resources/route-filter.ts';
import type { JsonObject } from '../../util/json.ts';
import type { Model } from './models.ts';

/** The specs of those that every service has. Their names here are stored. */
export const FILTERS = {
  'wrong-key': WRONG_KEY,
  'no-model': directResponse(404, {
    error: {
      message:
        'The model does not exist, this key may not call it, or it does not serve this path. GET /v1/models lists those that serve.',
      type: 'invalid_request_error',
      param: 'model',
      code: 'model_not_found',
    },
  }),
  unavailable: directResponse(503, {
    error: {
      message: 'No cluster can take this request now.',
      type: 'server_error',
      param: null,
      code: 'unavailable',
    },
  }),
  healthy: directResponse(200, { status: 'ok' }),
  host: { urlRewrite: { hostname: { type: 'Backend' } } },
} as const satisfies Record<string, JsonObject>;
export type Filter = keyof typeof FILTERS;

/** The spec of the filter that answers /v1/models. */
export function modelList(models: readonly Model[], namespace: string): JsonObject {
  const data = models.map(({ name, created }) => ({
    id: name,
    object: 'model',
    created: Math.floor(Date.parse(created) / 1000) || 0,
    owned_by: namespace,
  }));
  return directResponse(200, { object: 'list', data });
}
