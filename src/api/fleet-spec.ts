import * as z from 'zod';
import { access } from './api-key.ts';
import {
  apiGroup,
  DNS_LABEL,
  dnsLabel,
  kindName,
  dnsName,
  labels,
  labelSelector,
  matching,
  port,
  text,
  unique,
} from './fields.ts';

const clusterSelector = labelSelector
  .optional()
  .describe('The InferenceClusters to use, by label. Default: all.');
const portNumber = z.object({ number: port.describe('The port number.') });

// The schemas hold no defaults: the API server would fill them in on XRs that never asked for them.
export const FLEET_DEFAULTS = { pollSeconds: 30, drainSeconds: 300 } as const;

/**
 * AI Gateway takes any route or filter whose name holds this for one of its own, for the Model Context Protocol. It then
 * sends the route to its own proxy, removes the Gateway's authentication from it, or removes its picker.
 */
export const RESERVED_IN_NAMES = 'ai-eg-mcp-';

const DAY_SECONDS = 86_400;

export const poolSpec = z.object({
  clusterSelector,
  selector: z
    .object({
      matchLabels: labels
        .refine((value) => Object.keys(value).length > 0, 'needs at least one label')
        .meta({ minProperties: 1, maxProperties: 64 })
        .describe('Their labels.'),
    })
    .describe("The model server pods, in this XR's namespace on each cluster."),
  targetPorts: z
    .array(portNumber)
    .min(1)
    .max(8)
    .superRefine(unique('number', ({ number }) => String(number)))
    .describe('The ports that they serve on.'),
  appProtocol: z
    .enum(['http', 'kubernetes.io/h2c'])
    .optional()
    .describe('The protocol of those ports. Default: http.'),
  endpointPickerRef: z
    .object({
      group: apiGroup.optional().describe('Default: the core group.'),
      kind: kindName.optional().describe('AI Gateway calls a Service, whatever this says. Default: Service.'),
      // Only the XRD gets these bounds. The step checks them itself, without failing: see steps/pool/picker.ts.
      name: text
        .meta({ pattern: `^(${DNS_LABEL})$`, maxLength: 63 })
        .describe("The name of its Service, in the pool's namespace."),
      port: portNumber.optional().describe('Its port. Required for a Service.'),
      failureMode: z
        .enum(['FailOpen', 'FailClose'])
        .optional()
        .describe('What happens while it is down. Default: FailClose.'),
    })
    .refine(({ kind = 'Service', port }) => kind !== 'Service' || port !== undefined, {
      path: ['port'],
      error: 'is required for a Service',
    })
    .optional()
    .describe(
      'The endpoint picker, which you run beside the model servers. With none, the Gateway spreads requests over them itself.',
    ),
  pollSeconds: z
    .int()
    .min(1)
    .max(3600)
    .optional()
    .describe(
      `The model servers and pickers are watched. They are also polled this often, to notice a lost cluster or a dead watch. Default: ${FLEET_DEFAULTS.pollSeconds}.`,
    ),
});
export type PoolSpec = z.infer<typeof poolSpec>;

export const MAX_REPLICAS = 64;

/**
 * Envoy normalizes a request's path before it matches it, so a prefix with an escape, a dot segment or an empty segment
 * would never match. And Envoy refuses the routes of every tenant if one prefix holds a "?" or a "#".
 */
const pathPrefix = matching(
  '/|(/\\.?[-A-Za-z0-9_~:][-A-Za-z0-9_~:.]*)+',
  128,
  'a path such as /v1 or /v2/rerank, made of letters, digits and "-_~:.", with no ".." segment and no "/" at its end',
);

export const routeSpec = z.object({
  modelName: text.describe(
    "The model's name. One route serves it in each pool. A ModelService picks the route by it, and the route's own URL takes any model.",
  ),
  poolRef: z
    .object({ name: dnsName.describe('Its name.') })
    .describe('The ServingPool, in the same namespace.'),
  canary: z
    .object({
      poolRef: z
        .object({ name: dnsName.describe('Its name.') })
        .describe('Another ServingPool, in the same namespace. Neither pool may have a picker.'),
      percent: z.int().min(0).max(100).describe('Its share, on each cluster where it serves.'),
    })
    .optional()
    .describe('Sends a share of the requests to another pool. To finish, move that pool to poolRef.'),
  access: access
    .optional()
    .describe(
      'Key: every cluster answers 401, unless a request has the key of an ApiKey that opens this route. Default: Anonymous.',
    ),
  clusterSelector,
  replicas: z
    .int()
    .min(0)
    .max(MAX_REPLICAS)
    .optional()
    .describe('How many clusters carry the route. Default: 1.'),
  paths: z
    .array(pathPrefix)
    .min(1)
    // An HTTPRoute holds 16 rules. Each path takes one, and one more guards them.
    .max(15)
    .optional()
    .describe(
      "The model server's paths that clients may call, each with all that is under it. Any other gets a 404. / opens them all, also those that administer the server. Default: /v1.",
    ),
  timeout: matching('([0-9]{1,5}(h|m|s|ms)){1,4}', 28, 'a duration, such as 90s or 1h30m')
    .optional()
    .describe('The request timeout. Default: 0s, which is none, so that streams are not cut.'),
  parentRefs: z
    .array(
      z.object({
        name: dnsName.describe("The Gateway's name."),
        namespace: dnsLabel.optional().describe("Its namespace. Default: the route's."),
        sectionName: dnsName.optional().describe('One of its listeners. Default: all.'),
      }),
    )
    .max(31)
    .optional()
    .describe(
      "Further Gateways on each cluster to attach to. To attach to only some listeners of the cluster's own Gateway, name those.",
    ),
  readiness: z
    .object({
      require: z
        .enum(['Routed', 'Serving'])
        .optional()
        .describe(
          'Routed: the Gateways have accepted the route. Serving: a model server is also Ready to answer. Default: Routed.',
        ),
    })
    .optional()
    .describe('When an endpoint, and so the XR, is ready.'),
  drainSeconds: z
    .int()
    .min(0)
    .max(DAY_SECONDS)
    .optional()
    .describe(
      `How long an endpoint that is given up stays Draining, before its HTTPRoute is deleted. Default: ${FLEET_DEFAULTS.drainSeconds}.`,
    ),
  failoverAfterSeconds: z
    .int()
    .min(1)
    .max(DAY_SECONDS)
    .optional()
    .describe(
      'After this long without serving, a replica is also placed on a cluster where the pool serves. Default: never.',
    ),
});
export type RouteSpec = z.infer<typeof routeSpec>;
