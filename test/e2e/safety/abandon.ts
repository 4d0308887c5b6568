// The steps of docs/deleting.md, "A cluster that is gone in the middle of its deletion".
import { blocks } from '../../../testkit/plane/install/guide.ts';
import { INFERENCE_POOL_CRD, kinds, type Plane } from '../../../testkit/plane/index.ts';
import { remote } from '../fleet/fleet.ts';
import { modelRoute } from '../fleet/manifests.ts';
import {
  applyUntilReady,
  clusterWithPools,
  expectAlive,
  plainPool,
  poolWithPicker,
  shell,
  untilAllGone,
  untilNoneIn,
} from './support.ts';

const NAME = 'abandoned';

export async function abandonEndsTheDeletion(plane: Plane): Promise<void> {
  const workload = await plane.addWorkload(NAME);
  await workload.installCrds(INFERENCE_POOL_CRD);
  const cluster = await clusterWithPools(NAME, plane, workload);
  await cluster.serve('192.0.2.10');
  const [picked, plain] = [poolWithPicker(NAME), plainPool(NAME)];
  const route = modelRoute(plain, 'llama');
  await applyUntilReady(plane, picked, plain, route);
  const live = await Promise.all(
    [cluster.gateway, remote(picked), remote(route)].map((each) => workload.kube.get(each)),
  );

  await workload.stop();
  const [remove, abandon] = blocks(
    'deleting.md#A cluster that is gone in the middle of its deletion',
    'sh',
  ).map((block) => block.replace('gpu-east default', `${NAME} ${NAME}`).replace('gpu-east', NAME));
  await expect(shell(plane, abandon)).rejects.toThrow('Delete it first');
  await shell(plane, remove);
  await shell(plane, abandon);

  await untilAllGone(plane, cluster.xr);
  await untilNoneIn(plane, NAME, kinds.Object);
  await workload.start();
  await expectAlive(workload.kube, live);
}
