import { PATIENCE, TEST_TIMEOUT, until } from '../fleet/expect.ts';
import { startPods, tenant, type World } from './world.ts';

export function closedByDefault(world: () => World): void {
  test.concurrent(
    'a cluster that states no source ranges answers clients with private addresses, and refuses others',
    async () => {
      const { plane, kube, east, create, newClient, expectServing } = world();
      const closed = tenant('closed', 'east', false);
      await create(closed.pool, closed.route);
      await startPods(east, closed);
      const endpoint = await expectServing(closed.route, 'east');
      const chatFrom = async (address: string) =>
        newClient({ localAddress: await east.dataPlane.addClient(address) }).chat(endpoint);

      for (const address of ['10.0.0.7', '172.31.255.7', '192.168.0.7', '100.64.0.7'])
        expect([address, await chatFrom(address)]).toEqual([address, 'east']);
      for (const address of ['198.51.100.7', '203.0.113.7'])
        await expect(chatFrom(address)).rejects.toThrow('Connection error');

      const { metadata } = await east.cloud.service({}, PATIENCE);
      expect(metadata.annotations).toMatchObject({ 'networking.gke.io/load-balancer-type': 'Internal' });
      await until(kube, east.xr, ({ status }) => expect(status.gateway.exposure).toBe('Private'));
      expect(await plane.kubectl('get', 'inferencecluster', 'east', '-o', 'wide')).toMatch(
        / EXPOSURE .*\n.* Private /,
      );
    },
    TEST_TIMEOUT,
  );
}
