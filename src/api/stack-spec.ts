import * as z from 'zod';
import { extraComponents } from './component.ts';
import { dnsLabel, dnsName, freeForm, version } from './fields.ts';
import { gatewaySpec } from './gateway-spec.ts';
import { helmOptions } from './helm-options.ts';
import { secrets } from './secrets.ts';

const providerConfigRef = z
  .object({
    kind: z
      .enum(['ProviderConfig', 'ClusterProviderConfig'])
      .optional()
      .describe('Their kind. Default: ClusterProviderConfig.'),
    name: dnsName.optional().describe('Their name.'),
  })
  .refine(({ kind, name }) => kind === undefined || name !== undefined, {
    path: ['name'],
    error: 'is required when kind is set',
  });

const adjustment = z.object({
  enabled: z.boolean().optional().describe('False leaves the component out, or uninstalls it.'),
  version: version.optional().describe("The chart's version."),
  values: freeForm.optional().describe("Merged over the chart's values."),
  ...helmOptions,
});

/** The part of a ServingStack's spec that a Composition can give defaults for. */
export const stackDefaults = z.object({
  secrets: secrets
    .optional()
    .describe('How to reach the workload cluster: one Kubeconfig, and at most one cloud identity.'),
  providerConfigRef: providerConfigRef
    .optional()
    .describe(
      'In place of secrets: existing Kubernetes and Helm provider configs of one name. Fixed once used.',
    ),
  versions: z
    .record(z.string(), version)
    .optional()
    .describe('Chart versions, by component name in camel case, such as envoyGateway.'),
  components: z
    .record(z.string(), adjustment)
    .optional()
    .describe("Adjusts or switches off the Composition's components, by name."),
  patches: z
    .record(z.string(), freeForm)
    .optional()
    .describe(
      'JSON merge patches on composed resources, by resource key. They cannot rename one, or edit the gate.',
    ),
  gateway: gatewaySpec.optional().describe('The Gateway, its proxies and its load balancer.'),
});
/** These have no defaults. A Composition has `components` for the first, and pools and routes read the others from the XR. */
const xrOnlyFields = {
  extraComponents: extraComponents
    .optional()
    .describe(
      "Components to install on this cluster beside the Composition's, such as a certificate or a SecurityPolicy.",
    ),
  deletionPolicy: z
    .enum(['Delete', 'Orphan'])
    .optional()
    .describe(
      'Orphan leaves everything on the workload cluster when the XR is deleted. Wait for DeletionPolicyApplied first. Default: Delete.',
    ),
  adoptOrphans: z
    .boolean()
    .optional()
    .describe(
      'True takes over the objects and Helm releases that no live XR owns, also those that were installed by hand. Default: false.',
    ),
};

export const stackSpec = stackDefaults.extend(xrOnlyFields);
export type StackSpec = z.infer<typeof stackSpec>;

export type DeletionPolicy = NonNullable<StackSpec['deletionPolicy']>;

export const DEFAULT_CLUSTER_NAMESPACE = 'crossplane-system';

/** The part of an InferenceCluster's spec that a Composition can give defaults for. */
export const clusterDefaults = stackDefaults.extend({
  namespace: dnsLabel
    .optional()
    .describe(
      `The namespace that holds the ServingStack and the Secrets. Fixed once created. Default: ${DEFAULT_CLUSTER_NAMESPACE}.`,
    ),
});

export const clusterSpec = clusterDefaults.extend({
  ...xrOnlyFields,
  scheduling: z
    .enum(['Allowed', 'Cordoned', 'Draining'])
    .optional()
    .describe(
      'Cordoned takes no new routes. Draining also gives up each route once its replacement is ready. Default: Allowed.',
    ),
  forceDrain: z
    .boolean()
    .optional()
    .describe(
      'While the cluster is Draining, true also gives up an endpoint that has no replacement, as long as another endpoint of its route serves. Default: false.',
    ),
  allowedNamespaces: z
    .array(dnsLabel)
    .max(1024)
    .optional()
    .describe('The namespaces whose pools and routes may use this cluster. Empty allows none. Default: all.'),
});
export type ClusterSpec = z.infer<typeof clusterSpec>;
