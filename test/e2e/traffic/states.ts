// Each state is held against what a request gets. failover.ts does so for Unknown.
import { endpointPicker, eventually, modelServers } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, until, untilReason } from '../fleet/expect.ts';
import { deploy, PICKED, PLAIN, type World } from './world.ts';

const listener = (sectionName: string) => ({
  spec: { parentRefs: [{ name: 'inference-gateway', namespace: 'serving-system', sectionName }] },
});

export function states(world: () => World): void {
  /** Envoy itself must turn the request down, with an HTTP status. */
  const expectRefusal = (endpoint: any) =>
    eventually(
      () => expect(world().newClient().chat(endpoint)).rejects.toMatchObject({ status: expect.any(Number) }),
      PATIENCE,
    );

  // One after the other, as a picker that joins or leaves a listener can fail another route's request. See docs/routes.md.
  test.each([
    ['with', PICKED],
    ['without', PLAIN],
  ])(
    '%s a picker, Serving means that requests are answered, and each other state gives its cause',
    async (_, { pool, route, picker }) => {
      const { kube, east, create, untilStates, expectServing } = world();
      async function expectState(state: string, cause: string): Promise<void> {
        const [endpoint] = await untilStates(route, { east: state }, cause);
        await expectRefusal(endpoint);
      }

      await create(pool, route);
      await expectState('NoServers', 'no pod with app=gpus is Ready');
      await untilReason(kube, pool, 'Serving', 'NoServers', 'east (NoServers): no pod with app=gpus');
      await deploy(east, modelServers(pool, 2));
      if (picker) {
        await expectState('NoPicker', 'there is no Service gpus-picker');
        await deploy(east, ...endpointPicker(pool));
      }
      const whole = await expectServing(route, 'east');
      expect(whole.url).toBe(`http://${east.address}/${pool.metadata.namespace}/chat/v1`);
      await kube.waitFor(route, 'Ready', PATIENCE);

      if (picker) {
        await deploy(east, ...endpointPicker(pool, 0));
        await expectState('NoPicker', 'no pod of Service gpus-picker is Ready');
        await deploy(east, ...endpointPicker(pool));
      } else {
        await deploy(east, modelServers(pool, 0));
        await expectState('NoServers', 'no pod with app=gpus is Ready');
        await deploy(east, modelServers(pool));
      }

      await kube.patch(route, listener('absent'));
      await untilStates(route, { east: 'NotRouted' }, 'inference-gateway/absent says Accepted=False');
      await expectRefusal(whole);

      // A route that names a listener answers there alone.
      await kube.patch(route, listener('internal'));
      await until(kube, route, ({ status }) => expect(status.endpoints[0].url).toContain(':8080/'));
      await expectServing(route, 'east');
      await expectRefusal(whole);

      await kube.patch(route, { spec: { parentRefs: null } });
      await until(kube, route, ({ status }) => expect(status.endpoints[0].url).toBe(whole.url));
      await expectServing(route, 'east');
    },
    TEST_TIMEOUT,
  );
}
