import { eventually, serversOf } from '../../../testkit/plane/index.ts';
import { PATIENCE, TEST_TIMEOUT, untilReason } from '../fleet/expect.ts';
import { servingPool } from '../fleet/manifests.ts';
import { deploy } from '../traffic/world.ts';
import { losesNothing } from './load.ts';
import { CHAT, MODEL, POOL, type World } from './world.ts';

const NEXT = servingPool('team-a', 'next', { endpointPickerRef: undefined });

export function canary(world: () => World): void {
  test(
    'loses nothing to a canary that goes from 10% to all, and gets none where it does not serve',
    async () => {
      const { kube, east, west, door, client, create } = world();
      const ask = () =>
        client.openai(door).chat.completions.create({ model: MODEL, max_tokens: 1, messages: [] });
      const setCanary = (percent: number) =>
        kube.patch(CHAT, { spec: { canary: { poolRef: { name: NEXT.metadata.name }, percent } } });

      /** Waits until, on each cluster, the percentage of requests that the new pool's pods answer is within these bounds. */
      async function untilShares(bounds: Record<string, [number, number]>): Promise<void> {
        async function sample(): Promise<void> {
          const pods: string[] = [];
          while (pods.length < 400)
            for (const answer of await Promise.all(Array.from({ length: 40 }, ask)))
              pods.push(answer.system_fingerprint!);
          const count = (start: string) => pods.filter((pod) => pod.startsWith(start)).length;
          for (const [cluster, [least, most]] of Object.entries(bounds)) {
            const share = (100 * count(`${cluster}/next-`)) / count(`${cluster}/`);
            expect(share).toBeGreaterThanOrEqual(least);
            expect(share).toBeLessThanOrEqual(most);
          }
        }
        await eventually(sample, PATIENCE, `the shares ${JSON.stringify(bounds)}`);
      }

      await losesNothing(world(), ['east', 'west'], async () => {
        await create(NEXT);
        await setCanary(10);
        await deploy(east, serversOf(NEXT, [MODEL]));
        await untilReason(kube, CHAT, 'CanaryApplied', 'WaitingForCanary', '10% of the requests on 1 of 2');
        await untilShares({ east: [4, 18], west: [0, 0] });

        await deploy(west, serversOf(NEXT, [MODEL]));
        for (const [percent, margin] of [
          [50, 12],
          [100, 0],
        ]) {
          await setCanary(percent);
          await untilReason(
            kube,
            CHAT,
            'CanaryApplied',
            'Available',
            `${percent}% of the requests on 2 of 2`,
          );
          await untilShares({
            east: [percent - margin, percent + margin],
            west: [percent - margin, percent + margin],
          });
        }

        await kube.patch(CHAT, { spec: { poolRef: { name: NEXT.metadata.name }, canary: null } });
        await kube.waitFor(
          POOL,
          ({ status }) => status.models.every(({ route }: any) => route !== 'chat'),
          PATIENCE,
        );
        await untilShares({ east: [100, 100], west: [100, 100] });

        // The later tests need the first pool.
        await kube.patch(CHAT, { spec: { poolRef: { name: POOL.metadata.name } } });
        await untilShares({ east: [0, 0], west: [0, 0] });
      });
    },
    TEST_TIMEOUT,
  );
}
