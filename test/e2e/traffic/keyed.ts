import { eventually, kinds, ref } from '../../../testkit/plane/index.ts';
import { credentialsOf } from '../../../testkit/plane/one-url.ts';
import { PATIENCE, TEST_TIMEOUT } from '../fleet/expect.ts';
import { PICKED, routeOn, startPods, type World } from './world.ts';

/** Envoy matches a keyed request twice, and the picker must be called for the second match. */
export function keyedWithPicker(world: () => World): void {
  test(
    'a route that needs a key works with a picker, and its health check goes around that',
    async () => {
      const { kube, east, create, newClient, untilStates } = world();
      const route = routeOn(PICKED.pool, 'keyed', 'east', { access: 'Key' });
      const key = { ...ref(kinds.ApiKey, 'web', route.metadata.namespace), spec: {} };
      await create(PICKED.pool, route, key);
      await startPods(east, PICKED);
      const [endpoint] = await untilStates(route, { east: 'Serving' });
      const client = newClient({ apiKey: (await credentialsOf(kube, key, PATIENCE)).apiKey });

      await eventually(() => client.stream(endpoint), PATIENCE);
      const headers = await client.headersReceived(endpoint);
      expect(headers).toMatchObject({
        'x-caller': 'web',
        'x-gateway-destination-endpoint': expect.any(String),
      });
      expect(headers.authorization).toBeUndefined();
      await expect(newClient().chat(endpoint)).rejects.toMatchObject({ status: 401 });
      const health = await fetch(endpoint.healthUrl, { method: 'HEAD' });
      expect(health.headers.get('x-received-path')).toBe('/health');

      for (const xr of [route, key]) await kube.delete(xr);
      await east.kube.waitUntilGone(ref(kinds.HTTPRoute, 'keyed', route.metadata.namespace), PATIENCE);
    },
    TEST_TIMEOUT,
  );
}
