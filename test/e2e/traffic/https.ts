import { condition, eventually, isTrue, kinds, ref } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until } from '../fleet/expect.ts';
import { API_KEY, startPods, tenant, type World } from './world.ts';

const KEYS = { 'team-a': API_KEY, 'team-b': 'key-of-team-b' };

export function httpsAndApiKey(world: () => World): void {
  test.concurrent(
    "examples/https-api-key is not Ready while its policies are refused, and then each key opens only its tenant's routes",
    async () => {
      const { kube, west, create, newClient, untilStates, expectServing } = world();
      const refused = await until(kube, west.xr, (xr) => {
        expect(condition(xr, 'GatewayReady')).toMatchObject({
          reason: 'NotAccepted',
          message: expect.stringMatching(/policy on the Gateway was refused: .*serving-system\/team-.-keys/),
        });
      });
      expect([isTrue(refused, 'Ready'), isTrue(refused, 'Schedulable')]).toEqual([false, false]);

      for (const [team, key] of Object.entries(KEYS))
        await west.kube.apply({
          ...ref(kinds.Secret, `${team}-keys`, 'serving-system'),
          stringData: { 'web-app': key },
        });
      await kube.waitFor(west.xr, 'Ready', PATIENCE);

      const [teamA, teamB] = Object.keys(KEYS).map((team) => tenant(team, 'west', false));
      for (const each of [teamA, teamB]) await create(each.pool, each.route);
      for (const each of [teamA, teamB]) await startPods(west, each);
      const ofA = await expectServing(teamA.route, 'west');
      const [ofB] = await untilStates(teamB.route, { west: 'Serving' });
      expect([ofA, ofB]).toMatchObject([
        { url: 'https://team-a.models.example.com/team-a/chat/v1', address: west.address },
        { url: 'https://team-b.models.example.com/team-b/chat/v1', address: west.address },
      ]);

      // The policies decide who may call, so the load balancer also takes clients from the internet.
      const localAddress = await west.dataPlane.addClient('198.51.100.7');
      const clientWith = (apiKey?: string) => newClient({ apiKey, localAddress });
      const [a, b] = Object.values(KEYS).map(clientWith);
      await eventually(() => b.chat(ofB), PATIENCE, "team-b's first answer", 1000);
      expect(await a.chat(ofA)).toBe('west');

      for (const apiKey of [undefined, 'another-key', KEYS['team-b']])
        await expect(clientWith(apiKey).chat(ofA)).rejects.toMatchObject({ status: 401 });
      await expect(a.chat(ofB)).rejects.toMatchObject({ status: 401 });
      const throughOwnHost = { ...ofB, url: ofB.url.replace('//team-b.', '//team-a.') };
      await expect(a.chat(throughOwnHost)).rejects.toMatchObject({ status: 404 });
      const overHttp = { ...ofA, url: ofA.url.replace('https:', 'http:') };
      await expect(a.chat(overHttp)).rejects.toThrow('Connection error');

      const received = await a.headersReceived(ofA);
      expect(received).toMatchObject({ 'x-caller': 'web-app' });
      expect(JSON.stringify(received)).not.toContain(API_KEY);
    },
    TEST_TIMEOUT,
  );
}
