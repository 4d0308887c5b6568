import { NO_HISTORY } from '../../../src/gateway/address/history.ts';
import { criteriaOf } from '../../../src/gateway/readiness/criteria.ts';
import { sourceOf } from '../../../src/gateway/registry.ts';
import { ResourceView } from '../../../src/resources/views/resource.ts';
import { holds } from '../../../testkit/model/gateways.ts';
import { MANIFESTS } from '../steps/sources.ts';

const IP = '203.0.113.10';
const HOST = 'a.example.com';

/** `published` is the URL from the pass before. */
function follow(live: any, address: object = {}, published?: string) {
  const observed = ResourceView.of(live);
  return sourceOf(observed)!.follow({
    key: 'gateway',
    desired: live,
    observed,
    observer: undefined,
    criteria: criteriaOf(undefined),
    options: { address },
    history: { ...NO_HISTORY, published: published ? { address: IP, url: published } : {} },
    wantsUrl: true,
  });
}

/** The URL, or else the message. */
function urlOf(...args: Parameters<typeof follow>) {
  const { values, verdict } = follow(...args);
  return values.url ?? verdict.message;
}

const none = (why: string) => expect.stringContaining(why);

describe('a Gateway', () => {
  const http = { name: 'http', protocol: 'HTTP', port: 80 };
  const https = { name: 'https', protocol: 'HTTPS', port: 443 };
  const wildcard = { ...https, hostname: '*.example.com' };
  const programmed = holds('Programmed', true);
  const gateway = (listeners: any, statuses: Record<string, object[]> = {}, conditions: object[] = []) => ({
    ...MANIFESTS.Gateway,
    metadata: { generation: 2 },
    spec: { listeners },
    status: {
      addresses: [{ value: IP }],
      conditions,
      listeners: Object.entries(statuses).map(([name, conditions]) => ({ name, conditions })),
    },
  });

  test("a port that is a wildcard listener's does not lead to another listener", () => {
    expect(urlOf(gateway([wildcard, http]), { port: 443 })).toEqual(none('address.override'));
  });

  test('plain HTTP on port 443 stays published if it is already', () => {
    expect(urlOf(gateway([{ ...http, port: 443 }]), {}, `http://${IP}:443`)).toBe(`http://${IP}:443`);
  });

  test.each<[any, object, unknown]>([
    [[http, https], {}, `https://${IP}`],
    [[{ ...https, port: 8443 }], { override: '2001:db8::10' }, 'https://[2001:db8::10]:8443'],
    [[{ ...http, port: 443 }], {}, none('set address.scheme')],
    [[http], { port: 443 }, none('set address.scheme')],
    [[{ ...http, port: 443 }], { scheme: 'http' }, `http://${IP}:443`],
    [[http, { ...http, name: 'behind', port: 443 }], { scheme: 'https' }, `https://${IP}`],
    [[http], { scheme: 'https', port: 443 }, `https://${IP}`],
    [[{ ...https, hostname: HOST }], { override: 'b.example.com' }, `https://${HOST}`],
    [[http, wildcard], {}, `http://${IP}`],
    [[http, wildcard], { override: HOST }, `https://${HOST}`],
    [[wildcard], { override: 'example.com' }, none('does not match the host *.example.com')],
    [[wildcard], { override: 'notexample.com' }, none('set address.override')],
    [[http, { ...https, hostname: 'evil.example/@x' }], {}, `http://${IP}`],
    [[http, https], { port: 30443 }, `https://${IP}:30443`],
    [[http, https], { port: 80 }, `http://${IP}`],
    [[{ protocol: 'TCP', port: 5000 }], {}, none('no listener is HTTP or HTTPS')],
    ['not a list', {}, none('no listener is HTTP or HTTPS')],
  ])('with %j and %j', (listeners, options, expected) => {
    expect(urlOf(gateway(listeners), options)).toEqual(expected);
  });

  test.each<[string, object[], string]>([
    ['refused', [holds('Accepted', false)], 'http'],
    ['in conflict', [holds('Conflicted', true), programmed], 'http'],
    ['not programmed', [holds('Programmed', false)], 'http'],
    ['was not programmed before an edit', [holds('Programmed', false, { observedGeneration: 1 })], 'http'],
    [
      'lacks its certificate',
      [holds('ResolvedRefs', false, { reason: 'InvalidCertificateRef' }), programmed],
      'http',
    ],
    [
      'lacks one of two certificates',
      [holds('ResolvedRefs', false, { reason: 'PartiallyInvalidCertificateRef' }), programmed],
      'https',
    ],
    ['has yet to report', [], 'http'],
    ['is pending', [holds('Accepted', true), { type: 'Programmed', status: 'Unknown' }], 'http'],
    ['works', [holds('Conflicted', false), programmed], 'https'],
  ])('beside a working HTTP listener, an HTTPS one that is or has: %s', (_, conditions, scheme) => {
    const live = gateway([http, https], { http: [programmed], https: conditions });
    expect(urlOf(live, {}, `http://${IP}`)).toBe(`${scheme}://${IP}`);
  });

  test.each(['http', 'https'])('an edit that the controller has not seen leaves the URL on %s', (scheme) => {
    const stale = [{ ...programmed, observedGeneration: 1 }];
    const url = `${scheme}://${IP}`;
    expect(urlOf(gateway([http, https], { http: stale, https: stale }), {}, url)).toBe(url);
  });

  test("a node port does not pass to another listener's scheme", () => {
    const live = gateway([http, https], { http: [programmed], https: [holds('Programmed', false)] });
    expect(urlOf(live, { port: 30443 })).toEqual(none('Listener https has Programmed=False'));
  });

  test('one that was refused before any listener reported has no URL', () => {
    expect(urlOf(gateway([http], {}, [holds('Accepted', false)]))).toEqual(none('was refused'));
  });
});

const balanced = (manifest: object, spec: object) => ({
  ...manifest,
  spec,
  status: { loadBalancer: { ingress: [{ ip: IP }] } },
});

test.each<[object[], object, unknown]>([
  [[{ port: 80 }, { port: 443 }], {}, `https://${IP}`],
  [[{ port: 80 }, { port: 443 }], { port: 80 }, `http://${IP}`],
  [[{ port: 9000, name: 'http-api' }], {}, `http://${IP}:9000`],
  [[{ port: 443, name: 'https', appProtocol: 'http' }], {}, none('set address.scheme')],
  [
    [{ port: 5432 }, { port: 443, protocol: 'UDP' }, { port: 80, appProtocol: 'grpc' }],
    {},
    none('set its appProtocol'),
  ],
])('a Service with %j and %j', (ports, options, expected) => {
  expect(urlOf(balanced(MANIFESTS.Service, { type: 'LoadBalancer', ports }), options)).toEqual(expected);
});

test.each<[object, object, unknown]>([
  [{ rules: [{}] }, {}, `http://${IP}`],
  [{ rules: [{ host: 'b.example.org' }, { host: HOST }], tls: [{ hosts: [HOST] }] }, {}, `https://${HOST}`],
  [{ rules: [{ host: HOST }], tls: [{ hosts: ['*.example.com'] }] }, {}, `https://${HOST}`],
  [{ rules: [{ host: HOST }], tls: [{ hosts: ['b.example.com'] }] }, {}, `http://${HOST}`],
  [{ rules: [{ host: '*.example.com' }] }, { override: HOST }, `http://${HOST}`],
  [{ rules: [{ host: '*.example.com' }] }, { override: `b.${HOST}` }, none('does not match the host')],
  [{}, {}, none('no rule and no default backend')],
])('an Ingress with %j and %j', (spec, options, expected) => {
  expect(urlOf(balanced(MANIFESTS.Ingress, spec), options)).toEqual(expected);
});

test.each([
  [{ override: HOST }, [`https://${HOST}`, `http://${HOST}`]],
  [{ port: 8443 }, [`https://${IP}:8443`]],
])("with %j, the URLs of a composed XR's listeners move as its main one does", (address, urls) => {
  const listeners = ['https', 'http'].map((name) => ({ name, url: `${name}://${IP}` }));
  const live = {
    apiVersion: 'example.org/v1',
    kind: 'Edge',
    status: {
      gateway: { address: IP, url: listeners[0].url, listeners },
      conditions: [holds('Ready', true)],
    },
  };
  expect((follow(live, address).values.listeners as any[]).map(({ url }) => url)).toEqual(urls);
});

describe('a load balancer that ends TLS', () => {
  const status = { loadBalancer: { ingress: [{ ip: IP }] } };
  const prefixed = (annotations: object) =>
    Object.fromEntries(
      Object.entries(annotations).map(([key, value]) => [
        key.includes('/') ? key : `service.beta.kubernetes.io/${key}`,
        value,
      ]),
    );
  const service = (annotations: object, ports: object[]) => ({
    ...MANIFESTS.Service,
    metadata: { annotations: prefixed(annotations) },
    spec: { type: 'LoadBalancer', ports },
    status,
  });
  const ports = [
    { name: 'http', port: 80 },
    { name: 'http-tls', port: 443 },
    { name: 'http-api', port: 8443 },
  ];

  test.each<[object, string]>([
    [{}, `http://${IP}`],
    [{ 'aws-load-balancer-ssl-cert': 'arn' }, `https://${IP}`],
    [
      { 'aws-load-balancer-ssl-cert': 'arn', 'aws-load-balancer-ssl-ports': 'http-api' },
      `https://${IP}:8443`,
    ],
    [{ 'aws-load-balancer-ssl-ports': '443' }, `http://${IP}`],
    [{ 'do-loadbalancer-certificate-id': 'id' }, `https://${IP}`],
    [{ 'oci-load-balancer-ssl-ports': '8443' }, `https://${IP}:8443`],
    [{ 'alibaba-cloud-loadbalancer-protocol-port': 'http:80, https:443' }, `https://${IP}`],
    [{ 'load-balancer.hetzner.cloud/protocol': 'https' }, `https://${IP}`],
  ])('a Service with %j', (annotations, url) => {
    expect(urlOf(service(annotations, ports))).toBe(url);
  });

  test("a Gateway passes its infrastructure's annotations on to its Service", () => {
    const spec = {
      infrastructure: { annotations: prefixed({ 'aws-load-balancer-ssl-cert': 'arn' }) },
      listeners: [{ name: 'http', protocol: 'HTTP', port: 443 }],
    };
    expect(urlOf({ ...MANIFESTS.Gateway, spec, status: { addresses: [{ value: IP }] } })).toBe(
      `https://${IP}`,
    );
  });

  test.each<[object, string]>([
    [{ 'alb.ingress.kubernetes.io/listen-ports': '[{"HTTP": 80}, {"HTTPS": 8443}]' }, `https://${HOST}:8443`],
    [{ 'alb.ingress.kubernetes.io/listen-ports': '[{"HTTP":8080}]' }, `http://${HOST}:8080`],
    [{ 'alb.ingress.kubernetes.io/certificate-arn': 'arn' }, `https://${HOST}`],
    [{ 'networking.gke.io/managed-certificates': 'llm' }, `https://${HOST}`],
    [{ 'traefik.ingress.kubernetes.io/router.tls': 'false' }, `http://${HOST}`],
  ])('an Ingress with %j', (annotations, url) => {
    expect(
      urlOf({ ...MANIFESTS.Ingress, metadata: { annotations }, spec: { rules: [{ host: HOST }] }, status }),
    ).toBe(url);
  });

  test("a sidecar's port is never the URL's", () => {
    const sidecars = [
      { name: 'reloader-web', port: 8080 },
      { name: 'http-metrics', port: 9100 },
    ];
    expect(urlOf(service({}, [...sidecars, { name: 'web', port: 9090 }]))).toBe(`http://${IP}:9090`);
    expect(urlOf(service({}, sidecars))).toEqual(none('set its appProtocol'));
  });
});

describe('a wait for an address quotes its cause', () => {
  const refused = (type: string, reason: string, message: string) => ({
    type,
    status: 'False',
    reason,
    message,
  });

  test("from a Service's own condition", () => {
    const conditions = [refused('cilium.io/IPAMRequestSatisfied', 'no_pool', 'no pool holds it')];
    expect(urlOf({ ...MANIFESTS.Service, status: { conditions } })).toEqual(
      none('no_pool: no pool holds it'),
    );
  });

  test("from an Ingress's class annotation", () => {
    const metadata = { annotations: { 'kubernetes.io/ingress.class': 'nginx' } };
    expect(urlOf({ ...MANIFESTS.Ingress, metadata, spec: {}, status: {} })).toEqual(
      none('IngressClass nginx'),
    );
  });

  test('from a listener, under AddressNotUsable', () => {
    const status = {
      conditions: [refused('Programmed', 'AddressNotUsable', 'there is no Service')],
      listeners: [
        { name: 'mesh', conditions: [refused('Accepted', 'UnsupportedProtocol', 'use port 15008')] },
      ],
    };
    expect(urlOf({ ...MANIFESTS.Gateway, status })).toEqual(none('use port 15008'));
  });
});
