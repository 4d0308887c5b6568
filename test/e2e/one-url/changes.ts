import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, kinds, ref, serversOf } from '../../../testkit/plane/index.ts';
import { apiKeyFor, credentialsOf, modelService } from '../../../testkit/plane/one-url.ts';
import { PATIENCE, TEST_TIMEOUT } from '../fleet/expect.ts';
import { modelRoute, only, servingPool } from '../fleet/manifests.ts';
import { deploy } from '../traffic/world.ts';
import { losesNothing } from './load.ts';
import { modelsAt } from './requests.ts';
import { CHAT, MODEL, SERVICE, type World } from './world.ts';

const BOTH = ['east', 'west'];

export function changes(world: () => World): void {
  test(
    "loses nothing to another tenant's new service, which has the same model's name and two front doors",
    async () => {
      const { kube, east, west, door, client, create, newClient, untilStates } = world();
      const pool = servingPool('team-b', 'gpus', { endpointPickerRef: undefined, ...only('west') });
      const service = modelService('team-b', 'models');
      const key = apiKeyFor(service, 'web-app');
      await losesNothing(world(), BOTH, async () => {
        await create(pool, modelRoute(pool, 'chat', { modelName: MODEL, access: 'Key' }), service, key);
        const endpoints = await untilStates(service, { east: 'NoServers', west: 'NoServers' });
        const doors = [east, west].map(({ address }, index) => ({ url: endpoints[index].url, address }));
        const theirs = newClient({ apiKey: (await credentialsOf(kube, key, PATIENCE)).apiKey });
        expect(doors[1].url).toBe('https://west.models.example.com/team-b.models/v1');
        await eventually(async () => expect(await modelsAt(theirs, doors[0])).toEqual([]), PATIENCE);
        expect((await fetch(endpoints[0].healthUrl)).status).toBe(503);

        await deploy(west, serversOf(pool, [MODEL]));
        for (const each of doors) {
          await eventually(async () => expect(await modelsAt(theirs, each)).toEqual([MODEL]), PATIENCE);
          expect(await theirs.chat(each)).toBe('west');
          await expect(client.chat(each)).rejects.toMatchObject({ status: 401 });
        }
        const [, onWest] = await untilStates(CHAT, { east: 'Serving', west: 'Serving' });
        for (const ours of [door, { url: onWest.url, address: west.address }]) {
          await client.chat(ours);
          await expect(theirs.chat(ours)).rejects.toMatchObject({ status: 401 });
        }
      });
    },
    TEST_TIMEOUT,
  );

  test(
    'loses nothing to a replaced load balancer behind the front door',
    async () => {
      const { east, west, untilAnsweredBy } = world();
      const hostname = 'lb-2.cloud.example.com';
      await losesNothing(world(), BOTH, async () => {
        const { address, removeOld } = await west.dataPlane.replaceLoadBalancer(hostname);
        west.address = address;
        const backends = async () =>
          JSON.stringify(await east.kube.list(kinds.Backend, { namespace: 'team-a' }));
        await eventually(async () => expect(await backends()).toContain(hostname), PATIENCE);
        // As a cloud does, it gives the connections that it has some time to finish.
        await sleep(15_000);
        removeOld();
        await untilAnsweredBy(BOTH);
      });
    },
    TEST_TIMEOUT,
  );

  test(
    'loses nothing while Crossplane, its provider and the function are stopped, or start again',
    async () => {
      const { plane, kube, create, untilAnsweredBy } = world();
      const programs = [plane.core, plane.provider, plane.function];
      await losesNothing(world(), BOTH, async () => {
        await Promise.all(programs.map((each) => each.stop()));
        await sleep(5000);
        await untilAnsweredBy(BOTH);
        await Promise.all(programs.map((each) => each.start()));
        // A new key is Ready only after all three have worked on the routes and the service again.
        const key = apiKeyFor(SERVICE, 'after-restart');
        await create(key);
        await credentialsOf(kube, key, PATIENCE);
      });
    },
    TEST_TIMEOUT,
  );
}

/** It leaves MODEL on west alone, so it comes last. */
export function drain(world: () => World): void {
  test(
    'loses nothing to a drain of the cluster that is also its front door',
    async () => {
      const { kube, east, untilStates, untilAnsweredBy } = world();
      await untilAnsweredBy(BOTH);
      await losesNothing(world(), BOTH, async () => {
        await kube.patch(east.xr, { spec: { scheduling: 'Draining', forceDrain: true } });
        await untilStates(CHAT, { east: 'Draining', west: 'Serving' });
        await untilAnsweredBy(['west']);
        await east.kube.waitUntilGone(ref(kinds.HTTPRoute, 'chat', 'team-a'), PATIENCE);
      });
    },
    TEST_TIMEOUT,
  );
}
