import { isIP } from 'node:net';
import * as z from 'zod';
import { addressKind } from '../util/host.ts';
import { caBundle } from './ca-bundle.ts';
import { celQuery, dnsLabel, dnsName, labelKey, port, text } from './fields.ts';
import { listeners } from './listener.ts';

// The schemas hold no defaults: the API server would fill them in, and hide the Composition's.
export const GATEWAY_DEFAULTS = {
  name: 'inference-gateway',
  namespace: 'serving-system',
  className: 'envoy',
  listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }],
  replicas: 2,
  drainSeconds: 900,
  serviceType: 'LoadBalancer',
  // Some clouds never assign an address under Envoy Gateway's own default, Local.
  externalTrafficPolicy: 'Cluster',
  maxRequestBytes: 32 * 1024 * 1024,
  holdSeconds: 120,
  waitingPollSeconds: 1,
  steadyPollSeconds: 30,
  watch: true,
} as const;
const D = GATEWAY_DEFAULTS;

const readiness = z.object({
  require: z
    .enum(['Address', 'Programmed'])
    .optional()
    .describe(
      'Address needs a usable address on a Gateway that is not refused. Programmed also needs Programmed=True for this generation, and no listener that is refused, in conflict, not programmed or has a bad reference. Default: Address.',
    ),
  celQuery: celQuery
    .optional()
    .describe('A CEL query on the Gateway, named `object`, that must hold as well.'),
});

const address = z.object({
  prefer: z
    .enum(['', 'IPv4', 'IPv6', 'Hostname'])
    .optional()
    .describe(
      'The kind of address to publish, if the Gateway has one. Default: IPv4 or a hostname, then IPv6.',
    ),
  override: z
    .string()
    .max(253)
    .refine(
      (value) => value === '' || addressKind(value) !== undefined,
      'must be a bare IP address or DNS name, with no scheme, port or brackets',
    )
    .optional()
    .describe("Published in place of the Gateway's address, once it has one: a NAT address or a DNS name."),
  port: port
    .optional()
    .describe(
      "The URL's port, in place of the listener's: a node port, or a NAT's. A NodePort has no URL without it.",
    ),
  scheme: z
    .enum(['', 'http', 'https'])
    .optional()
    .describe(
      "The URL's scheme, in place of the listener's: https if something in front ends TLS. Default: what the listener and the load balancer's annotations say.",
    ),
  holdSeconds: z
    .int()
    .min(0)
    .max(86_400)
    .optional()
    .describe(`How long an address that has vanished stays published. Default: ${D.holdSeconds}.`),
});

const pollSeconds = z.int().min(0).max(600).optional();

const propagation = z.object({
  waitingPollSeconds: pollSeconds.describe(
    `The observer's poll until the gate passes. 0 leaves it to the provider. Default: ${D.waitingPollSeconds}.`,
  ),
  steadyPollSeconds: pollSeconds.describe(
    `Its poll after that, and after five minutes with no progress. It notices a lost cluster or a dead watch. 0 for both turns the observer off. Default: ${D.steadyPollSeconds}.`,
  ),
  watch: z
    .boolean()
    .optional()
    .describe(`Has provider-kubernetes watch the Gateway, which it does from v1.4. Default: ${D.watch}.`),
});

/** What the Gate step and spec.gateway have in common. */
export const gateOptions = z.object({
  readiness: readiness.optional().describe('What the Gateway must show before the XR is Ready.'),
  address: address.optional().describe('Which address is published, and for how long.'),
  propagation: propagation.optional().describe('How quickly a change to the Gateway is noticed.'),
});
export type GateOptions = z.infer<typeof gateOptions>;

export const LOAD_BALANCER_ONLY = [
  'loadBalancerClass',
  'loadBalancerIP',
  'loadBalancerSourceRanges',
] as const;

const service = z.object({
  type: z
    .enum(['LoadBalancer', 'NodePort', 'ClusterIP'])
    .optional()
    .describe(`The type of Service. Default: ${D.serviceType}.`),
  externalTrafficPolicy: z
    .enum(['Cluster', 'Local'])
    .optional()
    .describe(`Some clouds assign no address under Local. Default: ${D.externalTrafficPolicy}.`),
  annotations: z
    .record(labelKey, z.string())
    .optional()
    .describe("Annotations, such as the cloud's options."),
  loadBalancerClass: text.optional().describe('The load balancer implementation.'),
  loadBalancerIP: z
    .string()
    .max(15)
    .refine(
      (value) => isIP(value) === 4,
      'must be an IPv4 address, the only kind that Envoy Gateway takes here',
    )
    .optional()
    .describe('A reserved IPv4 address to ask for.'),
  loadBalancerSourceRanges: z
    .array(
      z
        .string()
        .max(43)
        .refine((value) => z.regexes.cidrv4.test(value) || z.cidrv6().safeParse(value).success, {
          error: 'must be a CIDR range, such as 192.0.2.0/24',
        }),
    )
    .max(256)
    .optional()
    .describe(
      'The client ranges that may connect. 0.0.0.0/0 lets in everyone. Default: the private ranges, unless a SecurityPolicy checks the clients.',
    ),
});

export const gatewaySpec = z.object({
  name: dnsLabel.optional().describe(`The Gateway's name. Fixed once created. Default: ${D.name}.`),
  namespace: dnsLabel.optional().describe(`Its namespace. Fixed once created. Default: ${D.namespace}.`),
  className: dnsName
    .optional()
    .describe(`Its GatewayClass. Fixed once this stack has created the class. Default: ${D.className}.`),
  listeners: listeners.optional().describe("Listeners, in Gateway API's shape. Default: HTTP on port 80."),
  replicas: z.int().min(0).max(1000).optional().describe(`Envoy proxy pods. Default: ${D.replicas}.`),
  drainSeconds: z
    .int()
    .min(1)
    .max(86_400)
    .optional()
    .describe(
      `How long a running request may go on when Envoy replaces a listener or a proxy stops. Changing it rolls the proxies. Default: ${D.drainSeconds} on a new cluster.`,
    ),
  service: service.optional().describe('The Service that Envoy Gateway creates for the proxies.'),
  exposure: z
    .enum(['Private', 'Public'])
    .optional()
    .describe(
      'Public faces the internet. Every listener must then be HTTPS, and the cluster takes no route or service without a key. Default: Private.',
    ),
  apiKeys: z
    .boolean()
    .optional()
    .describe(
      'Whether the Gateway checks ApiKeys. Default: true on a Public cluster, on a front door, and on a new cluster whose Envoy Gateway this stack installs.',
    ),
  frontDoor: z
    .boolean()
    .optional()
    .describe('True lets ModelServices use this Gateway to reach models on any cluster. Default: false.'),
  maxRequestBytes: z
    .int()
    .min(64 * 1024)
    .max(1024 * 1024 * 1024)
    .optional()
    .describe(
      `The largest body that a front door takes for a ModelService. It holds each one in memory. Default: ${D.maxRequestBytes}, which is 32 MiB.`,
    ),
  caBundle: caBundle
    .optional()
    .describe(
      "The CA certificates, in PEM, by which a front door verifies this Gateway's HTTPS listeners. Default: the system's CAs.",
    ),
  ...gateOptions.shape,
});
export type GatewaySpec = z.infer<typeof gatewaySpec>;
