// Whatever the API server takes as a pool or a route must be good all the way down. If the step refused it, the XR would
// freeze. If the workload cluster refused it, the provider could not delete its Object. Either holds up a cluster's deletion.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { apiKeySpec } from '../../../src/api/api-key.ts';
import { poolSpec, routeSpec } from '../../../src/api/fleet-spec.ts';
import { toOpenApi } from '../../../src/api/openapi.ts';
import {
  apiKey,
  crdOf,
  gateways,
  inferenceCluster,
  modelRoute,
  scale,
  servingPool,
  World,
} from '../../../testkit/model/index.ts';
import {
  ApiError,
  type Client,
  eventually,
  INFERENCE_POOL_CRD,
  type KubeObject,
} from '../../../testkit/plane/index.ts';
import { moduleFile } from '../../../testkit/plane/system/tools.ts';
import { combinations, type Edit, edited, editsOf } from './draw.ts';

const TIMEOUT = 900_000;

// The model's cluster has no labels, so a selector that matches it must say what it lacks.
const clusterSelector = {
  matchLabels: {},
  matchExpressions: [{ key: 'gpu', operator: 'NotIn', values: ['none'] }],
};
const PICKER = {
  group: '',
  kind: 'Service',
  name: 'picker',
  port: { number: 9002 },
  failureMode: 'FailOpen',
};
const POOL = servingPool(
  'drawn',
  { clusterSelector, appProtocol: 'http', endpointPickerRef: PICKER, pollSeconds: 15 },
  'default',
);
const ROUTE = modelRoute(
  'drawn',
  'with-picker',
  {
    clusterSelector,
    replicas: 1,
    paths: ['/v1'],
    timeout: '90s',
    parentRefs: [{ name: 'edge', namespace: 'edge', sectionName: 'https' }],
    readiness: { require: 'Routed' },
    drainSeconds: 60,
    failoverAfterSeconds: 60,
    access: 'Key',
    canary: { poolRef: { name: 'canary' }, percent: 10 },
  },
  'default',
);

const KEY = apiKey(
  'drawn',
  { routes: ['drawn'], serviceRef: { name: 'chat' }, sha256: '0'.repeat(64) },
  'default',
);

/** With no picker, a route has a backend for each port of its pool. */
const MOST_PORTS = [1, 2, 3, 4, 5, 6, 7, 65_535].map((number) => ({ number }));
const TO_THE_SERVICE: Edit = { path: ['spec', 'poolRef', 'name'], value: 'without-picker' };

/** A cluster on the model, with a pool of each sort for the routes. */
async function fleet(): Promise<World> {
  const world = new World();
  world.providers.gateway = gateways.serving('192.0.2.1');
  world.workload.put(crdOf('InferencePool', 'inference.networking.k8s.io'));
  world.apply(inferenceCluster('east'));
  world.apply(servingPool('with-picker', {}, 'default'));
  for (const name of ['without-picker', 'canary']) {
    scale(world.workload, name, 1, { namespace: 'default' });
    world.apply(servingPool(name, { endpointPickerRef: undefined, targetPorts: MOST_PORTS }, 'default'));
  }
  await world.settle();
  // One more than a header match holds.
  for (let index = 0; index < 125; index++) {
    const status = { digest: String(index).padStart(32, '0'), routes: ['*'] };
    world.apply({ ...apiKey(`key-${index}`, {}, 'default'), status });
  }
  return world;
}

/** Resolves to the API server's message if it finds the object invalid. */
const refusalOf = (kube: Client, object: KubeObject): Promise<string | undefined> =>
  kube.apply(object, { dryRun: true }).then(
    () => undefined,
    (error: Error) => {
      if (error instanceof ApiError && error.status === 422) return error.message;
      throw error;
    },
  );

function httpRouteCrd(module: string, file: string): KubeObject {
  const documents = readFileSync(moduleFile(module, `charts/${file}`), 'utf8').split(/^---$/m);
  const text = documents.find((each) => /^ {2}name: httproutes\./m.test(each))!;
  return parse(text.replace(/^\s*\{\{.*\}\}$/gm, ''));
}

export function refusedFirst(client: () => Client): void {
  const taken: KubeObject[] = [];
  /** By their JSON, so that each is tried once. */
  const manifests = new Map<string, KubeObject>();

  test.each([
    [POOL.kind, POOL, poolSpec, []],
    [ROUTE.kind, ROUTE, routeSpec, [TO_THE_SERVICE]],
  ])(
    'the API server takes some of each %s, and refuses others',
    async (_, sample, schema, further) => {
      const edits = [...editsOf(sample, toOpenApi(schema)), ...further];
      const takes = async (...changes: Edit[]) => {
        const xr = edited(sample, changes);
        const isTaken = (await refusalOf(client(), xr)) === undefined;
        if (isTaken) taken.push(xr);
        return isTaken;
      };
      expect(await takes()).toBe(true);
      const good: Edit[] = [];
      for (const edit of edits) if (await takes(edit)) good.push(edit);
      for (const changes of combinations(good, 50)) await takes(...changes, ...further);
      expect(good.length).toBeGreaterThan(100);
      expect(edits.length - good.length).toBeGreaterThan(100);
    },
    TIMEOUT,
  );

  test(
    'the API server takes some ApiKeys, and routes that need none',
    async () => {
      const without = (field: string): Edit => ({ path: ['spec', field], value: undefined });
      const keys = editsOf(KEY, toOpenApi(apiKeySpec)).flatMap((edit) =>
        ['serviceRef', 'sha256'].map((field) => edited(KEY, [without(field), edit])),
      );
      const routes = editsOf(ROUTE, toOpenApi(routeSpec))
        .filter(({ path }) => path.at(-1) === 'paths')
        .map((edit) => edited(ROUTE, [without('access'), edit]));
      const before = taken.length;
      for (const xr of [...keys, ...routes])
        if ((await refusalOf(client(), xr)) === undefined) taken.push(xr);
      expect(taken.length - before).toBeGreaterThan(30);
    },
    TIMEOUT,
  );

  test(
    'the steps refuse none that it took',
    async () => {
      const start = await fleet();
      const refused: string[] = [];
      for (const each of taken) {
        const world = start.fork();
        const xr = world.apply(each);
        // A pool waits for its namespace first.
        for (let passes = 0; passes < 3; passes++) {
          await world.reconcile(xr);
          for (const resource of Object.values(world.resourcesOf(xr)))
            if (world.control(resource)) world.control(resource);
        }
        const { fatal } = world.lastPass(xr);
        if (fatal !== undefined) refused.push(fatal);
        for (const { spec } of Object.values(world.resourcesOf(xr))) {
          const manifest = spec?.forProvider?.manifest;
          if (manifest) manifests.set(JSON.stringify(manifest), manifest);
        }
      }
      expect(refused).toEqual([]);
    },
    TIMEOUT,
  );

  const CHART = 'gateway-helm/charts/crds/crds/gatewayapi-crds.yaml';
  const STANDARD = 'gateway-crds-helm/templates/standard-gatewayapi-crds.yaml';
  const BAD_SPECS: Record<string, object> = {
    Service: { selector: { app: 'a b' } },
    InferencePool: { endpointPickerRef: { ...PICKER, group: 'core/v1' } },
    HTTPRoute: { rules: [{ timeouts: { request: '1.5s' } }] },
  };

  test.each<[string, string, () => KubeObject | undefined]>([
    ['Service', 'Kubernetes', () => undefined],
    ['InferencePool', "the Inference Extension's CRD", () => parse(readFileSync(INFERENCE_POOL_CRD, 'utf8'))],
    ['HTTPRoute', "the CRD in Envoy Gateway v1.10's chart", () => httpRouteCrd('envoy-gateway-v1.10', CHART)],
    ['HTTPRoute', "the standard channel's CRD", () => httpRouteCrd('envoy-gateway-v1.10', STANDARD)],
  ])(
    'each %s that the steps compose for those is valid under %s',
    async (kind, _, readCrd) => {
      const [kube, crd] = [client(), readCrd()];
      const composed = [...manifests.values()].filter((manifest) => manifest.kind === kind);
      expect(composed.length).toBeGreaterThan(30);
      if (crd) await kube.waitFor(await kube.apply(crd), 'Established', 120_000);
      try {
        // The control: this server does check the kind.
        const bad = { ...composed[0], spec: { ...composed[0].spec, ...BAD_SPECS[kind] } };
        await eventually(async () => expect(await refusalOf(kube, bad)).toMatch(/is invalid/), 120_000);

        const refusals = [];
        for (const manifest of composed) refusals.push(await refusalOf(kube, manifest));
        expect(refusals.filter(Boolean)).toEqual([]);
      } finally {
        if (crd) await kube.delete(crd).then(() => kube.waitUntilGone(crd, 120_000));
      }
    },
    TIMEOUT,
  );
}
