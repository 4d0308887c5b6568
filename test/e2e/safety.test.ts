// The promises of docs/deleting.md, side by side on one plane.
import { INFERENCE_POOL_CRD, type Plane, startPlane, type Workload } from '../../testkit/plane/index.ts';
import { TEST_TIMEOUT } from './cluster/cluster.ts';
import { abandonEndsTheDeletion } from './safety/abandon.ts';
import { componentsGoStageByStage } from './safety/deletion-order.ts';
import { foreignObjectsAreLeftAlone } from './safety/foreign.ts';
import { deletedNamespacesLeaveNothing } from './safety/namespaces.ts';
import { newGatewayGoesWithItsStack } from './safety/new-gateway.ts';
import { addressGoesWithNoHold } from './safety/no-hold.ts';
import {
  orphanEndsWithNoCluster,
  renameKeepsTheGateway,
  serveFromFirst,
  twinChangesNothing,
} from './safety/one-kubeconfig.ts';
import { providerErrorsAreRecognised } from './safety/provider-errors.ts';
import { notWhenAComponentGoes, notWhenAPoolGoes } from './safety/refused-deletes.ts';
import { refusedManifests } from './safety/refused-manifests.ts';
import { restoreMovesNothing } from './safety/restore.ts';
import { switchKeepsEverything } from './safety/switch.ts';
import { tenantsCannotFreeze } from './safety/tenant-policy.ts';

let plane: Plane;
let shared: Promise<Workload> | undefined;

beforeAll(async () => {
  plane = await startPlane({ name: 'safety' });
}, TEST_TIMEOUT);
afterAll(() => plane?.stop());

async function startShared(): Promise<Workload> {
  const workload = await plane.addWorkload('shared');
  await Promise.all([workload.installCrds(INFERENCE_POOL_CRD), workload.envoyGateway.install()]);
  return workload;
}

const scenario = (name: string, run: (plane: Plane, workload: Workload) => Promise<void>) =>
  test.concurrent(name, async () => run(plane, await (shared ??= startShared())), TEST_TIMEOUT);

// Five run at a time, so the slowest come first.
test.concurrent(
  'a second cluster with the same kubeconfig changes nothing, a rename keeps the Gateway, and Orphan needs no cluster',
  async () => {
    const serving = await serveFromFirst(plane);
    await twinChangesNothing(serving);
    await renameKeepsTheGateway(serving);
    await orphanEndsWithNoCluster(serving);
  },
  2 * TEST_TIMEOUT,
);
test.concurrent(
  'the runbook ends the deletion of a cluster that no longer answers',
  () => abandonEndsTheDeletion(plane),
  TEST_TIMEOUT,
);
scenario(
  "deleting a tenant's namespace removes its pools and routes, five times over, and the cluster can then be deleted",
  deletedNamespacesLeaveNothing,
);
test.concurrent(
  'the function recognises each error of provider-kubernetes that it acts on',
  () => providerErrorsAreRecognised(plane),
  TEST_TIMEOUT,
);
scenario(
  'a switch from another function keeps its CRD, the InferencePools and the chart that no component claims',
  switchKeepsEverything,
);
scenario(
  "a tenant's bad value is refused first, and the runbook ends a deletion that a bad patch holds up",
  refusedManifests,
);
scenario(
  'under the example policy, a tenant can use a pool and a route, and cannot freeze them',
  tenantsCannotFreeze,
);
scenario(
  "a component's custom resource goes before its other manifests, when it is removed and when its cluster is deleted",
  componentsGoStageByStage,
);
scenario("a refused dry-run delete of a stack does not fire when a tenant's pool goes", notWhenAPoolGoes);
scenario("nor one of a component's Object, when the component that used it goes", notWhenAComponentGoes);
scenario(
  "someone else's HTTPRoute and InferencePool are a Conflict, and are neither changed nor deleted",
  foreignObjectsAreLeftAlone,
);
scenario('with no hold, no stored version is Ready or Schedulable without an address', addressGoesWithNoHold);
scenario(
  'a cluster that is deleted before its new Gateway is checked leaves no Gateway',
  newGatewayGoesWithItsStack,
);

// It stops Crossplane and the provider for a moment, so it runs after the others.
test(
  'a restore in either order moves and leaks nothing, and after the runbook the clusters can be deleted',
  async () => restoreMovesNothing(plane, await (shared ??= startShared())),
  2 * TEST_TIMEOUT,
);
