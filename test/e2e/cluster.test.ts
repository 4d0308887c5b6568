// InferenceClusters side by side, on a plane whose own programs run undisturbed. Crossplane has its default flags, so the
// installs open the circuit breakers.
import { installVariants } from '../../bench/propagation/variants.ts';
import { type Plane, SMALL_BURST, startPlane, type Workload } from '../../testkit/plane/index.ts';
import {
  addressComesAndChanges,
  blinkIsHeld,
  frozenWithoutUs,
  serviceOptionsArrive,
} from './cluster/address.ts';
import { TEST_TIMEOUT } from './cluster/cluster.ts';
import { awsIdentityIsAccepted, secretElsewhereIsRefused } from './cluster/credentials.ts';
import { comesDownInOrder } from './cluster/deletion.ts';
import { inputCrdsAreAccepted } from './cluster/inputs.ts';
import { deadWatchCostsOnePoll, gatewayComesBack, outlivesAnOutage } from './cluster/recovery.ts';
import { restsWhileRoutesChange } from './cluster/rest.ts';

let plane: Plane;
let shared: Workload;

beforeAll(async () => {
  plane = await startPlane({ name: 'cluster', core: SMALL_BURST });
  [shared] = await Promise.all([plane.addWorkload('shared'), installVariants(plane)]);
  await shared.envoyGateway.install();
}, TEST_TIMEOUT);
afterAll(() => plane?.stop());

const scenario = (name: string, run: (plane: Plane, workload: Workload) => Promise<void>) =>
  test.concurrent(name, () => run(plane, shared), TEST_TIMEOUT);

// Five run at a time, so the slowest come first.
scenario('a deleted cluster loses its Gateway, class, controller and provider configs, in that order', () =>
  comesDownInOrder(plane, 'serving', 'Background'),
);
scenario('so does one that still waits for an address, also when deleted in the foreground', () =>
  comesDownInOrder(plane, 'waiting', 'Foreground'),
);
scenario(
  'with the workload cluster stopped, the address stays under SyncFailed until it recovers',
  outlivesAnOutage,
);
scenario(
  'after a rotated kubeconfig has ended the watch, a new address waits for one poll',
  deadWatchCostsOnePoll,
);
scenario('without the gate, the watch and the observer, the address stays frozen', frozenWithoutUs);
scenario(
  'at rest, and while routes attach and detach, nothing is written and no event is emitted',
  restsWhileRoutesChange,
);
scenario('a blink is held, and the hold ends', blinkIsHeld);
scenario(
  'a cluster is not Ready until its address arrives, and follows a later change',
  addressComesAndChanges,
);
scenario('a Gateway that is deleted by hand comes back', gatewayComesBack);
scenario('every service option arrives on the Service that Envoy Gateway creates', serviceOptionsArrive);
scenario(
  'a kubeconfig in another namespace is refused with the fix, and no chart is started',
  secretElsewhereIsRefused,
);
scenario(
  'the AWS identity needs no Secret, and provider-kubernetes accepts its source',
  awsIdentityIsAccepted,
);
scenario('the API server accepts the Input CRDs, and every Input that we ship', inputCrdsAreAccepted);
