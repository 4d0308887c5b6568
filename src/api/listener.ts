import * as z from 'zod';
import { dnsLabel, dnsName, hostname, labelSelector, port, text, unique } from './fields.ts';

const tls = z.object({
  mode: z.enum(['Terminate', 'Passthrough']).optional().describe('Default: Terminate.'),
  certificateRefs: z
    .array(
      z.object({
        group: z.string().max(253).optional().describe('Default: the core group.'),
        kind: text.optional().describe('Default: Secret.'),
        name: text.describe('Its name on the workload cluster.'),
        namespace: dnsLabel.optional().describe("Default: the Gateway's."),
      }),
    )
    .max(64)
    .optional()
    .describe('The certificates to serve.'),
  options: z.record(z.string(), z.string()).optional().describe("The controller's own TLS options."),
});

const allowedRoutes = z.object({
  namespaces: z
    .object({
      from: z.enum(['All', 'Same', 'Selector']).optional().describe('Which namespaces. Default: All.'),
      selector: labelSelector.optional().describe('The namespaces, for Selector.'),
    })
    .optional()
    .describe('Where routes may come from.'),
  kinds: z
    .array(
      z.object({
        group: z.string().max(253).optional().describe("Default: Gateway API's."),
        kind: text.describe('Such as HTTPRoute.'),
      }),
    )
    .max(8)
    .optional()
    .describe('The kinds of route that may attach.'),
});

const listener = z
  .object({
    name: dnsName.describe('Unique among the listeners.'),
    port: port.describe('The port of the load balancer.'),
    protocol: z.enum(['HTTP', 'HTTPS', 'TLS', 'TCP', 'UDP']).describe('The protocol.'),
    hostname: hostname
      .optional()
      .describe('The host to answer for. Without a wildcard it goes into the URL.'),
    tls: tls.optional().describe('For TLS, and for HTTPS unless the cloud holds the certificate.'),
    allowedRoutes: allowedRoutes
      .optional()
      .describe('Which routes may attach. Default: those of all namespaces.'),
  })
  .refine(({ protocol, tls }) => protocol === 'HTTPS' || (protocol === 'TLS') === (tls !== undefined), {
    path: ['tls'],
    error: 'must be set for TLS, and left out for HTTP, TCP and UDP',
  })
  .refine(({ protocol, hostname }) => hostname === undefined || (protocol !== 'TCP' && protocol !== 'UDP'), {
    path: ['hostname'],
    error: 'must be left out for TCP and UDP',
  });
export type Listener = z.infer<typeof listener>;

export const listeners = z
  .array(listener)
  .max(64)
  .superRefine(unique('name', ({ name }) => name))
  .superRefine(unique('port, protocol and hostname', (l) => `${l.port} ${l.protocol} ${l.hostname ?? '*'}`));
