import { condition, isTrue, kinds, ref } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until } from '../fleet/expect.ts';
import { API_KEY, startPods, tenant, type World } from './world.ts';

export function httpsAndApiKey(world: () => World): void {
  test.concurrent(
    'examples/https-api-key is not Ready while its policy is refused, and then answers only those with the key',
    async () => {
      const { kube, west, create, newClient, expectServing } = world();
      const refused = await until(kube, west.xr, (xr) => {
        expect(condition(xr, 'GatewayReady')).toMatchObject({
          reason: 'NotAccepted',
          message: expect.stringMatching(/policy on the Gateway was refused: .*serving-system\/api-keys/),
        });
      });
      expect([isTrue(refused, 'Ready'), isTrue(refused, 'Schedulable')]).toEqual([false, false]);

      await west.kube.apply({
        ...ref(kinds.Secret, 'api-keys', 'serving-system'),
        stringData: { 'team-a': API_KEY },
      });
      await kube.waitFor(west.xr, 'Ready', PATIENCE);

      const secure = tenant('secure', 'west', false);
      await create(secure.pool, secure.route);
      await startPods(west, secure);
      const endpoint = await expectServing(secure.route, 'west');
      expect(endpoint).toMatchObject({
        url: 'https://models.example.com/secure/chat/v1',
        address: west.address,
      });

      for (const apiKey of [undefined, 'another-key'])
        await expect(newClient({ apiKey }).chat(endpoint)).rejects.toMatchObject({ status: 401 });
      const overHttp = { ...endpoint, url: endpoint.url.replace('https:', 'http:') };
      await expect(newClient().chat(overHttp)).rejects.toThrow('Connection error');
    },
    TEST_TIMEOUT,
  );
}
