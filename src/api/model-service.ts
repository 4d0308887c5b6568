// A ModelService's spec and status.
import * as z from 'zod';
import { LIMITS } from '../util/limits.ts';
import { access } from './api-key.ts';
import { labelSelector } from './fields.ts';
import { endpoint, more, observedGeneration, STATES } from './statuses.ts';

const share = z.object({
  clusterSelector: labelSelector
    .optional()
    .describe('The InferenceClusters that it applies to, by label. Default: all.'),
  weight: z
    .int()
    .min(0)
    .max(100)
    .optional()
    .describe("Each such cluster's share of a model's requests. With 0 it gets none. Default: 1."),
  fallback: z
    .boolean()
    .optional()
    .describe('True: they get requests only while other clusters fail. Default: false.'),
});

export const serviceSpec = z.object({
  routeSelector: labelSelector
    .optional()
    .describe('The ModelRoutes to serve, by label. Default: all in the namespace.'),
  clusterSelector: labelSelector
    .optional()
    .describe('The front doors to use, by the labels of their InferenceClusters. Default: all.'),
  access: access
    .optional()
    .describe(
      'Key: a request needs the key of an ApiKey that opens its route. Anonymous: the front door lets all in, and only keyed routes check keys. Default: Key.',
    ),
  traffic: z
    .array(share)
    .max(8)
    .optional()
    .describe(
      "How a model's requests are spread over its clusters. The first entry that matches a cluster applies. Default: evenly.",
    ),
});
export type ServiceSpec = z.infer<typeof serviceSpec>;

/** A route has one of the last two if the service leaves it out. */
export const MODEL_STATES = [...STATES, 'DuplicateModel', 'TooManyModels'] as const;

export const MAX_LISTED_MODELS = 2 * LIMITS.servicePaths;

const model = z.object({
  name: z.string().describe("The model's name, which a request gives as model."),
  route: z.string().describe("The ModelRoute's name."),
  state: z
    .enum(MODEL_STATES)
    .describe(
      "The state of the route's best endpoint. DuplicateModel: an older route has this name, and gets the requests.",
    ),
});
export type ModelEntry = z.infer<typeof model>;

export const serviceStatus = z.object({
  observedGeneration,
  url: z
    .string()
    .optional()
    .describe(
      'The OpenAI base URL. It stays with its front door for as long as that is among the endpoints.',
    ),
  endpoints: z
    .array(
      endpoint.extend({
        ready: z.boolean().describe('Whether clients should use it: it is routed, and is not Draining.'),
        healthUrl: z
          .string()
          .optional()
          .describe('Needs no key. It answers 200 while a model serves and the front door is not Draining.'),
      }),
    )
    .max(LIMITS.serviceDoors)
    .optional()
    .describe('One for each front door.'),
  models: z.array(model).max(MAX_LISTED_MODELS).optional().describe('One for each selected route.'),
  moreModels: more('models'),
});
