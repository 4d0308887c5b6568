import * as z from 'zod';
import { components } from './component.ts';
import { type FieldPath, startsWith } from '../util/field-path.ts';
import { dnsLabel, dnsName, fieldPath, freeForm, labelKey, matching, statusPath, text } from './fields.ts';
import { gateOptions } from './gateway-spec.ts';
import { ENVOY_CONTROLLER, INPUT_API_VERSION, KEY, XR_API_VERSION } from '../function/names.ts';
import { clusterDefaults, stackDefaults } from './stack-spec.ts';

export const DEFAULT_ADDRESS_PATH: FieldPath = ['status', 'gateway', 'address'];

const header = {
  apiVersion: z.literal(INPUT_API_VERSION).describe('The version of this Input.'),
  kind: z.string().describe('The step to run.'),
  metadata: freeForm.optional().describe('Ignored.'),
};

export const specFrom = z
  .array(fieldPath)
  .min(1)
  .max(8)
  .optional()
  .describe('Where the XR holds the spec. Later paths win. Default: [spec].');

const gatePaths = {
  address: statusPath.optional().describe('The address. Default: status.gateway.address.'),
  addresses: statusPath.optional().describe("The Gateway's own list of addresses."),
  url: statusPath.optional().describe('The URL.'),
  listeners: statusPath
    .optional()
    .describe('The name and the URL of each listener that works, if a Gateway has more than one.'),
};

const stackPaths = {
  ...gatePaths,
  name: statusPath.optional().describe("The Gateway's name, which routes attach to."),
  namespace: statusPath.optional().describe("The Gateway's namespace."),
  exposure: statusPath
    .optional()
    .describe('Who can connect: Private, Public or Custom. Left out if the XRD lacks the field.'),
  tenants: statusPath
    .optional()
    .describe(
      'What pools, routes and services need to know of the stack. They read it at status.tenants. Left out if the XRD lacks the field.',
    ),
  charts: statusPath
    .optional()
    .describe('The deployed version of each chart. Left out if the XRD lacks the field.'),
  observedGeneration: statusPath
    .optional()
    .describe(
      'The generation that the conditions describe. kubectl wait reads it at status.observedGeneration. Left out if the XRD lacks the field.',
    ),
};

const clusterPaths = {
  ...stackPaths,
  providerConfigName: statusPath
    .optional()
    .describe('The name of the ClusterProviderConfig that reaches the cluster.'),
  stackRef: statusPath.optional().describe('The apiVersion, kind, name and namespace of the ServingStack.'),
};
export type StatusPaths = Partial<Record<keyof typeof clusterPaths, FieldPath>>;

function distinct(paths: StatusPaths, context: z.RefinementCtx): void {
  const entries = Object.entries({ address: DEFAULT_ADDRESS_PATH, ...paths }).filter(
    ([, path]) => path.length > 0,
  );
  entries.forEach(([name, path], index) => {
    const clash = entries
      .slice(0, index)
      .find(([, other]) => startsWith(path, other) || startsWith(other, path));
    const message = `overlaps status.${clash?.[0] ?? ''}; give each its own field`;
    if (clash) context.addIssue({ code: 'custom', path: [name], message });
  });
}

const WHERE =
  'Where results go on the XR. Crossplane rejects a field that the XRD lacks, so only address has a default.';

export const conditionPrefix = matching(
  '([A-Z][A-Za-z0-9]*)?',
  32,
  'letters and digits, starting with a capital',
);

const observe = z.object({
  apiVersion: text.describe('Its group and version.'),
  kind: text.describe('Gateway, Service or Ingress.'),
  name: dnsName.describe('Its name on the workload cluster.'),
  namespace: dnsLabel.describe('Its namespace there.'),
  providerConfigRef: z
    .object({
      kind: z
        .enum(['ProviderConfig', 'ClusterProviderConfig'])
        .optional()
        .describe('Its kind. Default: ClusterProviderConfig.'),
      name: dnsName.describe('Its name.'),
    })
    .optional()
    .describe(
      "The provider-kubernetes config that reaches the cluster. Default: one of the same kind and name as that of the first Object or Release in dependsOn, or else the provider's default.",
    ),
  dependsOn: z
    .array(text)
    .max(32)
    .optional()
    .describe(
      "Keys of earlier steps' resources, such as the Release that makes it. The first look waits for them.",
    ),
});
export type Observe = z.infer<typeof observe>;

export const gateInput = z
  .object({
    ...header,
    resource: text
      .optional()
      .describe(
        `The key of what an earlier step composed: a Gateway, a LoadBalancer Service or an Ingress, by itself or in an Object, or an XR. Default: ${KEY.gateway}.`,
      ),
    observe: observe
      .optional()
      .describe(
        'In place of resource: something on a workload cluster that the pipeline does not compose. It is only read.',
      ),
    namespace: dnsLabel
      .optional()
      .describe(
        'The namespace of the Objects that observe composes. Only for a cluster-scoped XR, which needs it.',
      ),
    conditionPrefix: conditionPrefix
      .optional()
      .describe('Public gives PublicGatewayReady, for a second Gate in one pipeline.'),
    ...gateOptions.shape,
    status: z.object(gatePaths).superRefine(distinct).optional().describe(WHERE),
  })
  .refine(({ resource, observe }) => resource === undefined || observe === undefined, {
    path: ['observe'],
    error: 'cannot be set together with resource; remove one',
  })
  .refine(({ namespace, observe }) => namespace === undefined || observe !== undefined, {
    path: ['namespace'],
    error: 'is only for observe; remove it',
  })
  .describe(
    'Gates a Gateway, a Service, an Ingress or a composed XR, publishes its address and explains the wait.',
  );
export type GateInput = z.infer<typeof gateInput>;

export const stackInput = z
  .object({
    ...header,
    specFrom,
    defaults: stackDefaults
      .optional()
      .describe("Defaults in the shape of a ServingStack's spec. The XR wins over them."),
    dependsOn: z
      .array(text)
      .max(32)
      .optional()
      .describe("Keys of earlier steps' resources. The stack waits for them, and is deleted before them."),
    components: components.optional().describe('What to install beside Envoy Gateway and the Gateway.'),
    namespace: dnsLabel
      .optional()
      .describe('The namespace of the composed resources. Only for a cluster-scoped XR, which needs it.'),
    keyLabels: z
      .array(labelKey)
      .max(8)
      .optional()
      .describe('Labels to put on each Object and Release, with its resource key as the value.'),
    keep: z
      .array(matching('[^*]+\\*?|\\*', 253, 'a resource key, which may end in *'))
      .max(256)
      .optional()
      .describe(
        'Keys of observed resources that this step does not compose and must carry forward. A key may end in *.',
      ),
    keepUnclaimed: z
      .boolean()
      .optional()
      .describe(
        "For taking over from another function: keeps its resources that no component claims, and lists them in ComponentsReady. A later step's resources would be kept too.",
      ),
    providerConfigSuffix: dnsLabel
      .optional()
      .describe(
        "Names new provider configs as the Python SDK's child_name(xr, suffix) does, so that a function which expects that name can take over.",
      ),
    status: z.object(stackPaths).superRefine(distinct).optional().describe(WHERE),
  })
  .describe('Composes provider configs, components and the Gateway, then does what Gate does.');
export type StackInput = z.infer<typeof stackInput>;

export const clusterInput = z
  .object({
    ...header,
    specFrom,
    defaults: clusterDefaults
      .optional()
      .describe("Defaults in the shape of an InferenceCluster's spec. The XR wins over them."),
    compositionRef: z
      .object({ name: dnsName.describe('Its name.') })
      .optional()
      .describe("The ServingStack's Composition. Default: the one that its XRD names."),
    status: z.object(clusterPaths).superRefine(distinct).optional().describe(WHERE),
  })
  .describe(
    'Composes a ServingStack and a ClusterProviderConfig, and lifts the address and the reason to the top.',
  );
export type ClusterInput = z.infer<typeof clusterInput>;

function kindOf(
  what: string,
  kind: string,
): z.ZodDefault<z.ZodObject<{ apiVersion: z.ZodString; kind: z.ZodString }>> {
  return z
    .object({ apiVersion: text.describe('Its group and version.'), kind: text.describe('Its kind.') })
    .default({ apiVersion: XR_API_VERSION, kind })
    .describe(`The kind of XR that stands for a ${what}. Default: ${kind}.`);
}

const fleetFields = {
  ...header,
  specFrom,
  clusters: kindOf('cluster', 'InferenceCluster'),
  controllerNames: z
    .array(text)
    .min(1)
    .max(8)
    .default([ENVOY_CONTROLLER])
    .describe("The Gateway controllers whose route status counts. Default: Envoy Gateway's."),
  reportStates: z
    .boolean()
    .optional()
    .describe('Has no effect. The step writes each status field that the XRD has.'),
};

const apiKeys = kindOf('key', 'ApiKey');

export const poolInput = z
  .object({
    ...fleetFields,
    clusterSetFrom: z
      .int()
      .min(1)
      .optional()
      .describe(
        'A pool that matches this many clusters composes a ClusterSet, and reads them from it. Default: none does.',
      ),
  })
  .describe(
    'Composes a Service and an InferencePool on each matching cluster, and reports where model servers are Ready.',
  );

export const clusterSetInput = z
  .object({ ...header, specFrom, clusters: fleetFields.clusters })
  .describe('Publishes what a pool needs to know of each matching cluster.');

export const routeInput = z
  .object({ ...fleetFields, pools: kindOf('pool', 'ServingPool'), apiKeys })
  .describe('Places a model on schedulable clusters, composes its HTTPRoutes and publishes its endpoints.');
export type RouteInput = z.infer<typeof routeInput>;

export const apiKeyInput = z
  .object({
    ...header,
    specFrom,
    routes: kindOf('route', 'ModelRoute'),
    services: kindOf('service', 'ModelService'),
  })
  .describe(
    'Issues a key in a Secret, publishes its digest, and waits until the endpoints that it opens accept it.',
  );
export type ApiKeyInput = z.infer<typeof apiKeyInput>;

export const serviceInput = z
  .object({ ...fleetFields, routes: kindOf('route', 'ModelRoute'), apiKeys })
  .omit({ reportStates: true })
  .describe(
    "Gives a namespace's routes one URL on each front door, which picks a route by the model in a request.",
  );
export type ServiceInput = z.infer<typeof serviceInput>;
