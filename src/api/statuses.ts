// What the steps write, as the XRDs declare it.
import * as z from 'zod';
import { acceptedKeys } from './api-key.ts';
import { labelSelector } from './fields.ts';
import { MAX_REPLICAS } from './fleet-spec.ts';

export const CAPS = {
  addresses: 16,
  charts: 128,
  listeners: 64,
  parents: 32,
  models: 100,
  clusters: 512,
  endpoints: 2 * MAX_REPLICAS,
} as const;

const string = (description: string): z.ZodString => z.string().describe(description);
export const more = (what: string): z.ZodOptional<z.ZodInt> =>
  z.int().optional().describe(`How many more ${what} there are than the list holds.`);
export const observedGeneration = z.int().optional().describe('The generation that this status describes.');

/** Who can connect to a Gateway. */
export type Exposure = 'Private' | 'Public' | 'Custom';

const gateway = z
  .object({
    address: string('A bare IP address or DNS name.'),
    addresses: z
      .array(z.object({ type: string('IPAddress or Hostname.').optional(), value: string('The address.') }))
      .max(CAPS.addresses)
      .describe("The Gateway's own list, in its order."),
    url: string(
      'The URL of the first HTTPS listener that works, or else of the first HTTP one. Absent if no listener works.',
    ),
    listeners: z
      .array(
        z.object({
          name: string("The listener's name."),
          url: string('Its URL.'),
          namespaceSelector: labelSelector
            .optional()
            .describe('The namespaces whose HTTPRoutes it admits. Absent if it admits all.'),
        }),
      )
      .max(CAPS.listeners)
      .describe('Each HTTP or HTTPS listener that works, if the Gateway has more than one.'),
    name: string("The Gateway's name on the workload cluster."),
    namespace: string("The Gateway's namespace."),
    exposure: string(
      'Private if only clients with private IP addresses can connect. Public if gateway.exposure says so. Custom if your source ranges, SecurityPolicy, NodePort or EnvoyProxy decides that.',
    ),
  })
  .partial()
  .optional()
  .describe('The Gateway.');

const ability = z.object({
  ready: z.boolean().describe('Whether it works now.'),
  message: string('Why it does not, and the fix.').optional(),
});
export type Ability = z.infer<typeof ability>;

export const tenantsStatus = z
  .object({
    reservedNamespaces: z
      .array(z.string())
      .describe(
        "The namespaces of the stack's charts. A pool enters one only if allowedNamespaces lists it.",
      ),
    trafficLimits: z.boolean().describe('Whether the stack raises the traffic limits of routes.'),
    apiKeys: ability.describe('Whether the Gateway checks ApiKeys. Absent if gateway.apiKeys is off.'),
    frontDoor: ability.describe('Whether ModelServices can use it. Absent if gateway.frontDoor is off.'),
    keysOnly: z.boolean().describe('True if the cluster takes no route or service without a key.'),
    caBundle: string('The CA certificates by which a front door verifies the Gateway.'),
  })
  .partial()
  .describe('What pools, routes and services need to know of the stack.');
export type TenantsStatus = z.infer<typeof tenantsStatus>;

const chart = z.object({ name: string("The component's name."), version: string('The deployed version.') });
export type ChartStatus = z.infer<typeof chart>;

export const stackStatus = z.object({
  observedGeneration,
  gateway,
  charts: z
    .array(chart)
    .max(CAPS.charts)
    .optional()
    .describe('The charts that Helm has deployed. One is missing while an upgrade of it has failed.'),
  tenants: tenantsStatus.optional(),
});

export const clusterStatus = z.object({
  ...stackStatus.shape,
  providerConfigRef: z
    .object({ name: string('Its name.') })
    .optional()
    .describe('The provider-kubernetes ClusterProviderConfig that reaches this cluster.'),
  stackRef: z
    .object({
      apiVersion: string('Its group and version.'),
      kind: string('Its kind.'),
      name: string('Its name.'),
      namespace: string('Its namespace.'),
    })
    .optional()
    .describe('The ServingStack.'),
});

const cluster = string("The InferenceCluster's name.");

/** How much of what a request needs is in place on one cluster. The first of these that applies is the state. */
export const STATES = ['Unknown', 'Draining', 'NotRouted', 'NoServers', 'NoPicker', 'Serving'] as const;
export type State = (typeof STATES)[number];

const since = string('When the state last changed.').optional();

export const poolCluster = z.object({
  name: cluster,
  ready: z
    .boolean()
    .describe('Whether the InferencePool is there, or the Service if the pool has no picker.'),
  state: z
    .enum(STATES)
    .exclude(['Draining'])
    .optional()
    .describe('Whether the pool can answer requests there.'),
  since,
  message: string('Why it cannot, and what to check.').optional(),
  service: z
    .object({ name: string('Its name.'), ports: z.array(z.int()).max(8).describe('Its ports.') })
    .optional()
    .describe('The Service that routes send requests to. Absent if they send them to the InferencePool.'),
  healthPort: z
    .int()
    .optional()
    .describe("With a picker, the port of the pool's Service that routes send health checks to."),
});
export type PoolCluster = z.infer<typeof poolCluster>;

export const poolStatus = z.object({
  observedGeneration,
  clusters: z.array(poolCluster).max(CAPS.clusters).optional().describe('The matching clusters.'),
  moreClusters: more('clusters'),
  parents: z
    .array(
      z.object({
        cluster,
        namespace: string("The Gateway's namespace."),
        name: string("The Gateway's name."),
      }),
    )
    .max(CAPS.parents)
    .optional()
    .describe("Each Gateway that one of the pool's routes reaches, once for each cluster."),
  moreParents: more('parents'),
  models: z
    .array(z.object({ name: string("The model's name."), route: string("The ModelRoute's name.") }))
    .max(CAPS.models)
    .optional()
    .describe('The placed models whose poolRef names this pool, or whose requests still go to it.'),
  moreModels: more('models'),
});

export const endpoint = z.object({
  cluster,
  url: string('An OpenAI base URL. Absent while the cluster has no URL.').optional(),
  address: string("The address of the cluster's Gateway, which the URL's host must resolve to.").optional(),
  ready: z
    .boolean()
    .describe(
      'Whether clients should use it: it meets readiness.require, and is not Draining. One that turns Unknown stays ready, unless another is Serving.',
    ),
  state: z
    .enum(STATES)
    .optional()
    .describe('Whether all that a request needs is in place, as far as the control plane can see.'),
  since,
  healthUrl: string(
    'Answers a HEAD request, which needs no key, with the status that a model server gives for /health. Absent on a cluster that does not check keys.',
  ).optional(),
  keys: acceptedKeys,
});
export type Endpoint = z.infer<typeof endpoint>;

export const routeStatus = z.object({
  observedGeneration,
  placedOn: string(
    "The endpoints' clusters, with commas between them, as a printer column cannot show a list.",
  ).optional(),
  endpoints: z
    .array(endpoint)
    .max(CAPS.endpoints)
    .optional()
    .describe('One for each cluster that carries the route.'),
  moreEndpoints: more('endpoints'),
});
