// One plane carries all of these, in this order: it starts with no address and ends with a cluster deleted.
import { firstAddress } from '../e2e/fleet/first-address.ts';
import { type Fleet, startFleet } from '../e2e/fleet/fleet.ts';
import { leavingClusters } from '../e2e/fleet/leaving.ts';
import { manyRoutes } from '../e2e/fleet/many-routes.ts';
import { poolStatus } from '../e2e/fleet/pools.ts';
import { TEST_TIMEOUT } from '../e2e/fleet/expect.ts';

let fleet: Fleet;

beforeAll(async () => {
  fleet = await startFleet();
}, TEST_TIMEOUT);
afterAll(() => fleet?.plane.stop());

describe('a first address', () => firstAddress(() => fleet));
describe('pools and their routes', () => poolStatus(() => fleet));
describe('many routes', () => manyRoutes(() => fleet));
describe('a cluster that leaves', () => leavingClusters(() => fleet));
