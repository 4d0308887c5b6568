// One URL and a key, with real Envoy and OpenAI's own client, whose retries are off. One plane carries all of these, in this
// order. Each but the last leaves both clusters serving.
import { TEST_TIMEOUT } from './fleet/expect.ts';
import { changes, drain } from './one-url/changes.ts';
import { faults } from './one-url/faults.ts';
import { requests } from './one-url/requests.ts';
import { startWorld, type World } from './one-url/world.ts';

let world: World;

beforeAll(async () => {
  world = await startWorld();
}, TEST_TIMEOUT);
afterAll(() => world?.stop());

describe("a service's URL", () => requests(() => world));
describe('one of two clusters', () => faults(() => world));
describe('a client with one fixed URL', () => {
  changes(() => world);
  drain(() => world);
});
