import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, kinds, ref } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT } from '../fleet/expect.ts';
import { only } from '../fleet/manifests.ts';
import { losesNothing, underLoad } from './load.ts';
import { SERVICE, type World } from './world.ts';

/** Long enough for the front door to notice, and for several health checks. */
const FAULT_MILLISECONDS = 10_000;

export function faults(world: () => World): void {
  const setTraffic = (traffic: object[] | null) => world().kube.patch(SERVICE, { spec: { traffic } });
  const scaleWest = (replicas: number) =>
    world().west.kube.patch(ref(kinds.Deployment, 'gpus', 'team-a'), { spec: { replicas } });

  /** Waits until west answers most of the requests, and east some. */
  function untilMostlyWest(): Promise<unknown> {
    const { client, door } = world();
    async function sample(): Promise<void> {
      const answers = await Promise.all(Array.from({ length: 100 }, () => client.chat(door)));
      const share = answers.filter((cluster) => cluster === 'west').length;
      expect([share >= 80, share < 100]).toEqual([true, true]);
    }
    return eventually(sample, PATIENCE, 'nine answers in ten from west', 1000);
  }

  /** While west has a fault, only a stream that had begun there may fail. */
  async function survives(begin: () => unknown, end: () => unknown): Promise<void> {
    try {
      const { answered, failures } = await underLoad(world(), async () => {
        await begin();
        await sleep(FAULT_MILLISECONDS);
        await world().untilAnsweredBy(['east']);
      });
      expect(failures.filter(({ begunOn }) => begunOn !== 'west')).toEqual([]);
      // A cut stream shows that the fault hit a cluster that was in use.
      expect([failures.length > 0, answered.east > 0]).toEqual([true, true]);
    } finally {
      await end();
    }
  }

  test(
    'gets nine requests in ten once its weight says so, and none is lost to that edit',
    async () => {
      await losesNothing(world(), ['east', 'west'], async () => {
        await setTraffic([{ ...only('west'), weight: 9 }]);
        await untilMostlyWest();
      });
    },
    TEST_TIMEOUT,
  );

  test.each<[string, (isBroken: boolean) => unknown]>([
    ['loses its servers', (isBroken) => scaleWest(isBroken ? 0 : 1)],
    ['refuses connections', (isBroken) => world().west.dataPlane.setReachable(!isBroken)],
    ['drops packets', (isBroken) => world().west.dataPlane.dropPackets(isBroken)],
  ])(
    'fails only the streams that had begun there when it %s',
    async (_, setBroken) => {
      await untilMostlyWest();
      await survives(
        () => setBroken(true),
        () => setBroken(false),
      );
    },
    TEST_TIMEOUT,
  );

  test(
    'has a fallback, which gets requests only while it fails',
    async () => {
      const { west, untilAnsweredBy } = world();
      await untilMostlyWest();
      await setTraffic([{ ...only('east'), fallback: true }]);
      await untilAnsweredBy(['west']);
      await survives(
        () => west.dataPlane.setReachable(false),
        () => west.dataPlane.setReachable(true),
      );
      await untilAnsweredBy(['west']);
    },
    TEST_TIMEOUT,
  );

  afterAll(() => world() && setTraffic(null));
}
