import { setTimeout as sleep } from 'node:timers/promises';
import { isTrue, kinds, type KubeObject, ref } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until, untilReason, untilStatus } from './expect.ts';
import { EAST, endpoint, type Fleet, remote } from './fleet.ts';
import { furtherGateway, modelRoute, only, servingPool } from './manifests.ts';

const model = (name: string, route = name) => ({ name, route });
const parent = (namespace: string, name: string) => ({ cluster: 'east', namespace, name });
const OWN_GATEWAY = parent('serving-system', 'inference-gateway');

const backendOf = (httpRoute: KubeObject) => httpRoute.spec.rules[0].backendRefs[0].name;

/** Each test has its own namespaces, so they run at once. */
export function poolStatus(fleet: () => Fleet): void {
  const scenario = (name: string, run: (fleet: Fleet) => Promise<void>) =>
    test.concurrent(name, () => run(fleet()), TEST_TIMEOUT);

  scenario('routes made in quick succession give a pool each of their Gateways, once', async (fleet) => {
    const { kube, east, create, ready, readyPool } = fleet;
    const pool = await readyPool('gateways', 'gpus', only('east'));
    for (const name of ['internal', 'partner']) await east.kube.apply(furtherGateway('gateways', name));
    const through = (name: string, gateway: string) =>
      modelRoute(pool, name, { parentRefs: [{ name: gateway }] });
    const routes = [through('a', 'internal'), through('b', 'partner'), through('c', 'internal')];
    await create(...routes);
    await ready(...routes);
    const [internal, partner] = [parent('gateways', 'internal'), parent('gateways', 'partner')];
    await untilStatus(kube, pool, 'parents', [internal, partner, OWN_GATEWAY]);
    await untilStatus(kube, pool, 'models', [model('a'), model('b'), model('c')]);

    // Another route still reaches the first one's Gateway.
    for (const route of routes.slice(0, 2)) await kube.delete(route);
    await untilStatus(kube, pool, 'models', [model('c')]);
    await untilStatus(kube, pool, 'parents', [internal, OWN_GATEWAY]);
  });

  scenario('a route is not ready until each of its Gateways has accepted it', async (fleet) => {
    const { kube, east, create, ready, readyPool } = fleet;
    const pool = await readyPool('late-gateway', 'gpus', only('east'));
    const route = modelRoute(pool, 'llama', { parentRefs: [{ name: 'late' }] });
    await create(route);
    const words = 'Gateway late-gateway/late has not answered';
    const waiting = await untilReason(kube, route, 'RoutesReady', 'WaitingForRoutes', words);
    expect(isTrue(waiting, 'Ready')).toBe(false);
    // The provider's own verdict on our query, once it has seen the first Gateway accept.
    const object = waiting.spec.crossplane.resourceRefs.find(({ kind }: KubeObject) => kind === 'Object');
    const gated = await until(kube, ref(kinds.Object, object.name, 'late-gateway'), ({ status }) =>
      expect(status.atProvider.manifest.status.parents).toHaveLength(1),
    );
    expect(isTrue(gated, 'Ready')).toBe(false);

    await east.kube.apply(furtherGateway('late-gateway', 'late'));
    await ready(route);
  });

  scenario('a model whose poolRef moves leaves the old pool and joins the new one', async (fleet) => {
    const { kube, east, create, readyPool } = fleet;
    const [old, next] = await Promise.all(
      ['old', 'next'].map((name) => readyPool('move', name, only('east'))),
    );
    const route = modelRoute(old!, 'llama');
    await create(route);
    await untilStatus(kube, old!, 'parents', [OWN_GATEWAY]);
    await untilStatus(kube, old!, 'models', [model('llama')]);
    const before = await east.kube.get(remote(route));

    await kube.patch(route, { spec: { poolRef: { name: 'next' } } });
    await untilStatus(kube, next!, 'parents', [OWN_GATEWAY]);
    await untilStatus(kube, next!, 'models', [model('llama')]);
    await untilStatus(kube, old!, 'models', undefined);
    await untilStatus(kube, old!, 'parents', undefined);
    await untilStatus(kube, route, 'endpoints', [endpoint('east', EAST, route)]);
    const after = await east.kube.get(remote(route));
    expect([backendOf(before), backendOf(after)]).toEqual(['old', 'next']);
    expect(after.metadata.uid).toBe(before.metadata.uid);
  });

  scenario(
    'a pool that reads its clusters from a ClusterSet serves a route, and follows an edit',
    async (fleet) => {
      const { kube, east, create, ready, readyPool } = fleet;
      const { spec } = await kube.get(ref(kinds.Composition, 'serving-pool'));
      spec.pipeline[0].input.clusterSetFrom = 1;
      await kube.apply({ ...ref(kinds.Composition, 'listed-pool'), spec });
      const crossplane = { compositionRef: { name: 'listed-pool' } };
      const pool = await readyPool('listed', 'gpus', { ...only('east'), crossplane });
      const { resourceRefs } = (await kube.get(pool)).spec.crossplane;
      const { name } = resourceRefs.find(({ kind }: KubeObject) => kind === 'ClusterSet');
      const list = ref(kinds.ClusterSet, name, 'listed');
      await untilStatus(kube, list, 'clusters', [expect.objectContaining({ name: 'east', allowed: true })]);
      const route = modelRoute(pool, 'llama');
      await create(route);
      await ready(route);

      await kube.patch(pool, { spec: only('west') });
      await untilStatus(kube, list, 'clusters', [expect.objectContaining({ name: 'west' })]);
      await untilStatus(kube, pool, 'clusters', [expect.objectContaining({ name: 'west' })]);
      await east.kube.waitUntilGone(remote(pool), PATIENCE);
      for (const each of [route, pool]) await kube.delete(each);
      await kube.waitUntilGone(list, PATIENCE);
    },
  );

  scenario('two namespaces use the same names, and share nothing', async (fleet) => {
    const { kube, east, create, ready } = fleet;
    const [red, blue] = [servingPool('red', 'gpus', only('east')), servingPool('blue', 'gpus', only('east'))];
    const [redRoute, blueRoute] = [modelRoute(red, 'llama'), modelRoute(blue, 'llama')];
    const extra = modelRoute(blue, 'qwen');
    await create(red, blue, redRoute, blueRoute, extra);
    await ready(redRoute, blueRoute, extra);
    await untilStatus(kube, red, 'models', [model('llama')]);
    await untilStatus(kube, blue, 'models', [model('llama'), model('qwen')]);
    const uids = () =>
      Promise.all([blue, blueRoute].map(async (each) => (await east.kube.get(remote(each))).metadata.uid));
    const before = await uids();

    for (const each of [redRoute, red]) await kube.delete(each);
    for (const each of [redRoute, red]) await east.kube.waitUntilGone(remote(each), PATIENCE);
    expect(await uids()).toEqual(before);
    await untilStatus(kube, blueRoute, 'endpoints', [endpoint('east', EAST, blueRoute)]);
  });

  scenario('of two routes for one model the older wins, until it is deleted', async (fleet) => {
    const { kube, east, create, ready, readyPool } = fleet;
    const pool = await readyPool('twins', 'gpus', only('east'));
    // The older one's name sorts last, so that only its age can make it win.
    const older = modelRoute(pool, 'winner', { modelName: 'llama' });
    const newer = modelRoute(pool, 'loser', { modelName: 'llama' });
    await create(older);
    // A creationTimestamp has whole seconds.
    await Promise.all([ready(older), sleep(1000)]);
    await create(newer);
    await untilReason(kube, newer, 'ReplicasScheduled', 'DuplicateModel', 'The older route winner');
    expect(await east.kube.find(remote(newer))).toBeUndefined();
    await untilStatus(kube, pool, 'models', [model('llama', 'winner')]);
    await until(kube, older, (route) => expect(isTrue(route, 'Ready')).toBe(true));

    await kube.delete(older);
    await ready(newer);
    await untilStatus(kube, pool, 'models', [model('llama', 'loser')]);
  });
}
