// One URL and a key, with real Envoy and OpenAI's own client, whose retries are off. One plane carries all of these, in this
// order. Each before the drain leaves both clusters serving.
import { TEST_TIMEOUT } from './fleet/expect.ts';
import { canary } from './one-url/canary.ts';
import { changes, drain } from './one-url/changes.ts';
import { faults } from './one-url/faults.ts';
import { installedCluster } from './one-url/installed-cluster.ts';
import { keys } from './one-url/keys.ts';
import { requests } from './one-url/requests.ts';
import { startWorld, type World } from './one-url/world.ts';

let world: World;

beforeAll(async () => {
  world = await startWorld();
}, TEST_TIMEOUT);
afterAll(() => world?.stop());

describe("a service's URL", () => requests(() => world));
describe('a key', () => keys(() => world));
describe('one of two clusters', () => faults(() => world));
describe('a client with one fixed URL', () => {
  canary(() => world);
  changes(() => world);
  drain(() => world);
});
describe('a third cluster, installed with no keys,', () => installedCluster(() => world.plane));
