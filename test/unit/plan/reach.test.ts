// `plan` must never say less than will happen, wherever our XRs come from.
import {
  gateways,
  inferenceCluster,
  modelRoute,
  released,
  secretsOf,
  servingPool,
  servingStack,
  startServing,
} from '../../../testkit/model/index.ts';
import { compositionWith, liveIn, SHIPPED } from '../../../testkit/search/plan.ts';
import { composition, installed, onClusters, ours, problemsOf, reportOf, theirs } from './support.ts';

const INPUT = { apiVersion: 'servingstack.fn.crossplane.io/v1alpha1' };

describe("an InferenceCluster that another function's XR composes", () => {
  const site = { apiVersion: 'example.org/v1', kind: 'Site', metadata: { name: 'paris' }, spec: { size: 1 } };
  let live: any[];
  beforeAll(async () => {
    const composedBySite = {
      annotations: { 'crossplane.io/composition-resource-name': 'cluster' },
      ownerReferences: [{ apiVersion: site.apiVersion, kind: 'Site', name: 'paris', controller: true }],
    };
    live = liveIn(await installed([inferenceCluster('east')])).map((each) =>
      each.kind === 'InferenceCluster'
        ? { ...each, metadata: { ...each.metadata, ...composedBySite } }
        : each,
    );
    live.push({ ...site, metadata: { name: 'paris', uid: '1' } });
  });

  test('is planned under a new Composition', () => {
    const { input } = SHIPPED.find(({ metadata }) => metadata.name === 'serving-stack-gateway').spec
      .pipeline[0];
    const defaults = { components: { 'gateway-proxy': { enabled: false } } };
    const git = [site, compositionWith('serving-stack-gateway', { ...input, defaults })];
    expect(onClusters({ live, git })).toContain('delete EnvoyProxy inference-gateway');
    expect(reportOf({ live, git }).ignored).toEqual([]);
  });

  test.each([{ delete: ['Site/paris'] }, { prune: true }])('goes with that XR: %j', (options) => {
    expect(onClusters({ live }, options)).toContain('delete Gateway inference-gateway');
  });

  test('stays under --prune while a file has that XR', () => {
    expect(reportOf({ live, git: [site] }, { prune: true }).totals.delete).toBe(0);
  });

  test('warns that an edit to that XR cannot be followed', () => {
    const warningsWith = (spec: object) => reportOf({ live, git: [{ ...site, spec }] }).xrs[0].warnings;
    expect(warningsWith({ size: 1 })).toEqual([]);
    expect(warningsWith({ size: 2 })).toEqual([expect.stringContaining('Site paris changes')]);
  });
});

describe('a claim', () => {
  const type = { apiVersion: 'example.org/v1', kind: 'XEdge' };
  const stack = composition('edge', type, [ours({ ...INPUT, kind: 'Stack', namespace: 'default' })]);
  const claim = {
    ...type,
    kind: 'Edge',
    metadata: { name: 'prod', namespace: 'team' },
    spec: servingStack().spec,
  };

  test('is refused with the name of its live XR', () => {
    const claimRef = { ...type, kind: 'Edge', ...claim.metadata };
    const live = [{ ...type, metadata: { name: 'prod-x7k2p', uid: '1' }, spec: { ...claim.spec, claimRef } }];
    expect(problemsOf({ live, git: [stack, claim] }, { prune: true })).toEqual([
      expect.stringMatching(
        /^git, document 2 \(Edge team\/prod\): kind: is that of a claim.* XEdge prod-x7k2p /,
      ),
    ]);
  });

  test('is known by its XRD before it is live', () => {
    const xrd = {
      apiVersion: 'apiextensions.crossplane.io/v1',
      kind: 'CompositeResourceDefinition',
      metadata: { name: 'xedges.example.org' },
      spec: { group: 'example.org', names: { kind: 'XEdge' }, claimNames: { kind: 'Edge' } },
    };
    expect(problemsOf({ git: [xrd, stack, claim] })).toEqual([
      expect.stringContaining('an XR of kind XEdge'),
    ]);
  });
});

test('a Gate whose resource may come from a skipped step is not blamed', () => {
  const xr = {
    apiVersion: 'example.org/v1',
    kind: 'Edge',
    metadata: { name: 'a', namespace: 'ml' },
    spec: {},
  };
  const gate = ours({ ...INPUT, kind: 'Gate', resource: 'stack' });
  const warningsOf = (...pipeline: object[]) =>
    reportOf({ git: [composition('edge', xr, pipeline), xr] }).xrs[0].warnings;
  expect(warningsOf(theirs('function-kcl'), gate)).toEqual([
    expect.stringContaining('a skipped step may compose'),
  ]);
  expect(warningsOf(gate)).toEqual([expect.stringContaining("Check the Input's resource")]);
});

describe('URLs', () => {
  let live: any[], cluster: any, gatewayUrl: string, routeUrl: string;
  beforeAll(async () => {
    const clusters = ['a', 'b'].map((name) => inferenceCluster(name, { secrets: secretsOf(name) }));
    const tenant = [servingPool('vllm', { endpointPickerRef: undefined }), modelRoute('llama', 'vllm')];
    const world = await installed([...clusters, ...tenant], (each) => {
      for (const name of ['a', 'b']) startServing(each.addCluster(name), 'vllm');
      each.providers.gateway = ({ metadata }: any) =>
        gateways.serving(metadata.name.startsWith('a-') ? '10.0.0.1' : '10.0.0.2');
    });
    live = liveIn(world);
    const [endpoint] = live.find(({ kind }) => kind === 'ModelRoute').status.endpoints;
    cluster = live.find(
      ({ kind, metadata }) => kind === 'InferenceCluster' && metadata.name === endpoint.cluster,
    );
    routeUrl = endpoint.url;
    gatewayUrl = cluster.status.gateway.url;
  });

  function urlsAfter(...git: object[]) {
    const { xrs, outage } = reportOf({ live, git });
    return { urls: xrs.flatMap(({ urls }) => urls), outage };
  }
  const edited = (spec: object) => ({
    ...inferenceCluster(cluster.metadata.name),
    spec: { ...cluster.spec, ...spec },
  });

  test('stay as they are at rest', () => {
    expect(urlsAfter()).toEqual({ urls: [], outage: false });
  });

  test('all change with the port of the listener, which is an outage', () => {
    const moved = (url: string) => url.replace(gatewayUrl, `${gatewayUrl}:8080`);
    expect(
      urlsAfter(edited({ gateway: { listeners: [{ name: 'http', protocol: 'HTTP', port: 8080 }] } })),
    ).toEqual({
      urls: [gatewayUrl, routeUrl].map((url) => ({ url, replacement: moved(url), outage: true })),
      outage: true,
    });
  });

  test('go when the Service becomes a NodePort', () => {
    const { urls } = urlsAfter(edited({ gateway: { service: { type: 'NodePort' } } }));
    expect(urls).toEqual([gatewayUrl, routeUrl].map((url) => ({ url, outage: true })));
  });

  test('a drain takes one away with no outage', () => {
    expect(urlsAfter(edited({ scheduling: 'Draining' }))).toEqual({
      urls: [{ url: routeUrl, outage: false }],
      outage: false,
    });
  });

  test('a route that loses its last endpoint is an outage', () => {
    expect(urlsAfter(modelRoute('llama', 'vllm', { replicas: 0 })).urls).toEqual([
      { url: routeUrl, outage: true },
    ]);
  });
});

describe('exposure', () => {
  const open = { gateway: { service: { loadBalancerSourceRanges: ['0.0.0.0/0'] } } };

  test('that opens is listed, and one that closes a public address is an outage', async () => {
    const [closed, opened] = [inferenceCluster('east'), inferenceCluster('east', open)];
    const change = async (from: object, to: object) =>
      reportOf({ live: liveIn(await installed([from])), git: [to] }).xrs[0].exposure;
    expect(await change(closed, opened)).toEqual({ previous: 'Private', next: 'Custom', outage: false });
    expect(await change(opened, closed)).toEqual({ previous: 'Custom', next: 'Private', outage: true });
  });

  test.each([
    [{}, true],
    [open, false],
  ])('of a cluster that v0.2.0 installed with %j is an outage: %s', async (spec, outage) => {
    const world = await installed([inferenceCluster('east', spec)], (each) => each.use(released('v0.2.0')));
    expect(reportOf({ live: liveIn(world) }).outage).toBe(outage);
  });
});
