import * as z from 'zod';
import type { Json } from '../util/json.ts';
import { LIMITS } from '../util/limits.ts';
import {
  celQuery,
  dnsLabel,
  dnsName,
  fieldPath,
  freeForm,
  labels,
  matching,
  PRESERVE,
  text,
  unique,
  version,
} from './fields.ts';
import { helmOptions } from './helm-options.ts';

const valueSource = z.object({
  fromFieldPath: fieldPath.describe('A field of the XR. If it is absent, nothing is copied.'),
  toFieldPath: fieldPath.describe('Where it goes in the values.'),
  unless: z
    .custom<Json>()
    .meta(PRESERVE)
    .optional()
    .describe("A value not to copy, such as the XRD's default."),
});

const chartFields = {
  chart: text.optional().describe('The name of a Helm chart.'),
  repository: matching('(https?|oci)://[^\\s]+', 2048, 'a URL that starts with https://, http:// or oci://')
    .optional()
    .describe("The chart's repository."),
  version: version.optional().describe("The chart's version. A change to it upgrades every cluster."),
  defaultVersion: version
    .optional()
    .describe('In place of version: the version for a new cluster. An installed one keeps what it has.'),
  versionKey: text
    .optional()
    .describe("The key under the XR's versions that overrides it. Default: the name in camel case."),
  pullSecretRef: z
    .object({ name: dnsName.describe("The Secret's name, in the XR's namespace.") })
    .optional()
    .describe('A Secret with the username and password of a private repository.'),
  namespace: dnsLabel
    .optional()
    .describe("The release's namespace. An installed release keeps its own. Default: the name."),
  releaseName: matching('[a-z0-9]([-a-z0-9]*[a-z0-9])?', 53, 'lower-case letters, digits and "-"')
    .optional()
    .describe("The release's name. An installed release keeps its own. Default: the name."),
  values: freeForm.optional().describe("The chart's values."),
  defaultValues: freeForm
    .optional()
    .describe(
      'Values for a new cluster, under all others. An installed one keeps what it has in these fields.',
    ),
  valuesFrom: z.array(valueSource).max(64).optional().describe('Values copied from the XR.'),
  ...helmOptions,
};

const manifestFields = {
  manifests: z
    .union([z.string(), z.array(freeForm)], 'must be a list of manifests, or YAML text')
    .meta(PRESERVE)
    .optional()
    .describe('Manifests: a list, or YAML text with one or more documents.'),
  manifestsFrom: z
    .object({
      configMapRef: z
        .object({
          name: dnsName.describe('Its name.'),
          namespace: dnsLabel.optional().describe("Its namespace. Default: the XR's."),
          key: text.optional().describe('The key that holds the YAML. Default: every key, in order of name.'),
        })
        .describe('A ConfigMap on the control plane.'),
    })
    .optional()
    .describe('Manifests that are kept outside the Composition.'),
  celQuery: celQuery.optional().describe('A CEL query that each manifest must satisfy to be ready.'),
};

const component = z.object({
  name: matching(
    '[a-z0-9]([-a-z0-9]*[a-z0-9])?',
    53,
    'lower-case letters, digits and "-", such as cert-manager',
  ).describe("Its resource key. A built-in component's name adjusts that component."),
  dependsOn: z
    .array(text)
    .max(LIMITS.components)
    .optional()
    .describe('Components that are installed before it and removed after it.'),
  enabled: z.boolean().optional().describe('Default: true.'),
  required: z
    .boolean()
    .optional()
    .describe('False reports its trouble without holding the XR back. Default: true.'),
  orphan: z
    .boolean()
    .optional()
    .describe('True never uninstalls it. Set it on a chart whose templates hold CRDs.'),
  labels: labels.optional().describe('Labels for its Release or Objects.'),
  ...chartFields,
  ...manifestFields,
});
export type ComponentInput = z.infer<typeof component>;

export const CHART_FIELDS = Object.keys(chartFields);
export const MANIFEST_FIELDS = Object.keys(manifestFields);

export const components = z
  .array(component)
  .max(LIMITS.components, `is over the limit of ${LIMITS.components} components; group manifests into fewer`)
  .superRefine(unique('name', ({ name }) => name));

/** An XR states its values and versions directly, so it has no use for the fields that fetch them or leave them open. */
export const extraComponents = z
  .array(
    component.omit({ valuesFrom: true, versionKey: true, defaultVersion: true, defaultValues: true }).extend({
      name: component.shape.name.describe(
        "Its resource key. It must differ from the Composition's components.",
      ),
      version: version.optional().describe("The chart's version."),
    }),
  )
  .max(LIMITS.extraComponents)
  .superRefine(unique('name', ({ name }) => name));
