// Real requests, through Envoy and the endpoint picker. One plane carries all of these, in this order: two routes begin on
// east with no model servers, drain to west, fail over back to east, and leave east again.
import { TEST_TIMEOUT } from './fleet/expect.ts';
import { closedByDefault } from './traffic/closed.ts';
import { emptying } from './traffic/emptying.ts';
import { failover } from './traffic/failover.ts';
import { httpsAndApiKey } from './traffic/https.ts';
import { keyedWithPicker } from './traffic/keyed.ts';
import { changesUnderLoad } from './traffic/moving.ts';
import { slowChanges } from './traffic/slow-changes.ts';
import { states } from './traffic/states.ts';
import { whatTenantsOpen } from './traffic/tenants.ts';
import { startWorld, type World } from './traffic/world.ts';

let world: World;

beforeAll(async () => {
  world = await startWorld();
}, TEST_TIMEOUT);
afterAll(() => world?.stop());

describe('two new clusters', () => {
  closedByDefault(() => world);
  httpsAndApiKey(() => world);
  states(() => world);
  keyedWithPicker(() => world);
});
describe('what a tenant can open', () => whatTenantsOpen(() => world));
describe('a client that follows status.endpoints', () => {
  changesUnderLoad(() => world);
  slowChanges(() => world);
});
describe('a cluster that is lost', () => failover(() => world));
describe('a cluster that is in sight', () => emptying(() => world));
