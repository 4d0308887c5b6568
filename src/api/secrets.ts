// How the providers log in to a workload cluster.
import * as z from 'zod';
import { dnsLabel, dnsName, matching } from './fields.ts';

/** The providers take this identity from their own pod, and refuse a Secret for it. */
export const ALWAYS_INJECTED = 'AWSWebIdentityCredentials';
/** The providers take this identity from a Secret if one is named, and otherwise from their own pod. */
export const MAY_BE_INJECTED = 'GoogleApplicationCredentials';

const secret = z
  .object({
    type: z
      .enum([
        'Kubeconfig',
        MAY_BE_INJECTED,
        ALWAYS_INJECTED,
        'AzureServicePrincipalCredentials',
        'AzureWorkloadIdentityCredentials',
        'NebiusServiceAccountCredentials',
        'UpboundTokens',
      ])
      .describe("Kubeconfig, or a cloud identity that replaces the kubeconfig's own login."),
    name: dnsName
      .optional()
      .describe(
        "The Secret's name. The AWS identity needs none, as it is the provider pod's own. So is a Google one with no name.",
      ),
    key: matching('[-._a-zA-Z0-9]+', 253, 'a key of the Secret, such as kubeconfig')
      .optional()
      .describe('The key within it. Required with name.'),
    namespace: dnsLabel
      .optional()
      .describe("The Secret's namespace. Default: the ServingStack's, the only one that works for charts."),
  })
  .superRefine((entry, context) => {
    const unnamed = entry.name === undefined && entry.key === undefined;
    if (entry.type === ALWAYS_INJECTED || (entry.type === MAY_BE_INJECTED && unnamed)) return;
    for (const field of ['name', 'key'] as const) {
      const message = `is required, as the providers read ${entry.type} from a Secret`;
      if (entry[field] === undefined) context.addIssue({ code: 'custom', path: [field], message });
    }
  });
export type Secret = z.infer<typeof secret>;

export const secrets = z
  .array(secret)
  .max(8)
  .superRefine((entries, context) => {
    const kubeconfigs = entries.filter(({ type }) => type === 'Kubeconfig').length;
    if (kubeconfigs > 1) context.addIssue('has more than one Kubeconfig; keep one');
    if (entries.length - kubeconfigs > 1) context.addIssue('has more than one cloud identity; keep one');
  });

/** False for an identity that the providers take from their own pod. */
export function readsSecret({ type, name }: Secret): boolean {
  return type !== ALWAYS_INJECTED && name !== undefined;
}
