// A ModelService's limits keep its calls small enough to succeed. If one failed, no key could be revoked.
import { largestService } from '../../../bench/requests/service.ts';
import { asStored } from '../../../bench/requests/stored.ts';
import { LIMITS } from '../../../src/util/limits.ts';
import { encodeRequest } from '../../../testkit/support/server.ts';
import { verdict } from '../steps/fleet.ts';
import { addFrontDoor } from '../steps/service-fleet.ts';

test.each([
  [{ doors: LIMITS.serviceDoors }, 16],
  [{ paths: 15 }, 18],
])('with %j, a service past its limits serves %d models, and still revokes a key', async (shape, served) => {
  const { world, service, web, route, call, edit } = await largestService(shape);
  expect(verdict(service, 'Serving')).toContain(`${served} of ${served} models serve. There is no room for`);
  expect(verdict(service, 'KeysApplied')).toMatch(/^TooManyKeys/);
  expect(encodeRequest(asStored(world.lastPass(service).request)).length).toBeLessThan(LIMITS.requestBytes);

  await edit(route, { paths: ['/v1', '/metrics'] });
  expect(verdict(service, 'Serving')).toContain('route llama keeps its old paths');
  expect(call('llama').status).toBe(200);
  world.delete(web);
  addFrontDoor(world, 'one-more');
  await world.settle();
  expect(call('llama').status).toBe(401);
  expect(verdict(service, 'FrontDoorsReady')).toContain('one-more: the service has as many front doors as');
});
