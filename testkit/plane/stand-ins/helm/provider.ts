// Plays provider-helm v1.4, whose program cannot be built from a registry. It follows that provider's source, and
// runs the real Helm, which keeps each release in a Secret on the workload cluster.
import { isDeepStrictEqual } from 'node:util';
import type { Client } from '../../kube/client.ts';
import { kinds, type KubeObject, resourceKey } from '../../kube/objects.ts';
import type { Site } from '../../system/site.ts';
import type { Workload } from '../../workload.ts';
import { pullChart } from './charts.ts';
import { connect } from './connect.ts';
import { helmCrds } from './crds.ts';
import { Queue } from './queue.ts';
import { CREATE_FAILED, CREATE_PENDING, type Next, reconcile } from './reconcile.ts';
import { type Action, type Intercept, manageRelease } from './release.ts';

/** A chart's name, or a test of the Release. */
type Match = string | ((release: KubeObject) => unknown);

interface Rule {
  match: Match;
  actions: Action[];
  /** Runs before the Helm command. */
  effect: () => Promise<void>;
}

export interface HelmAction {
  action: Action;
  chart: string;
  /** The composition resource name. */
  key?: string;
  workload: string;
  release: KubeObject;
  /** When it ended. */
  at: number;
  error?: string;
}

const chartOf = (release: KubeObject): string => release.spec.forProvider.chart.name;

/** A change to any of this wakes the provider. Its own status writes do not. */
const desiredState = ({ metadata: { generation, labels, annotations } }: KubeObject) => ({
  generation,
  labels,
  annotations: { ...annotations, [CREATE_PENDING]: undefined, [CREATE_FAILED]: undefined },
});

export async function playHelm(site: Site, kube: Client, workloads: Workload[]) {
  const log: HelmAction[] = [];
  const rules = new Set<Rule>();

  const interceptFor =
    (release: KubeObject, workload: Workload): Intercept =>
    async (action, run) => {
      const [chart, key] = [chartOf(release), resourceKey(release)];
      let error: string | undefined;
      try {
        for (const { match, actions, effect } of rules) {
          const applies = typeof match === 'string' ? match === chart : match(release);
          if (applies && actions.includes(action)) await effect();
        }
        await run();
      } catch (thrown) {
        error = (thrown as Error).message;
        throw thrown;
      } finally {
        log.push({ action, chart, key, workload: workload.name, release, at: Date.now(), error });
        site.note(`helm ${action} of ${chart} on ${workload.name}: ${error ?? 'done'}`);
      }
    };

  async function pass(known: KubeObject): Promise<Next> {
    try {
      const release = await kube.find(known);
      if (!release || release.metadata.uid !== known.metadata.uid) return 'never';
      return await reconcile(kube, release, async (status) => {
        const target = await connect(kube, workloads, release);
        const intercept = interceptFor(release, target.workload);
        return manageRelease({ site, kube, intercept }, target, release, status);
      });
    } catch (error) {
      site.note(`provider-helm: ${(error as Error).message}`);
      return 'backoff';
    }
  }

  const watched = new Map<string, { queue: Queue; desired?: object }>();
  site.defer(() => watched.forEach(({ queue }) => queue.stop()));
  for (const crd of helmCrds) await kube.waitFor(await kube.apply(crd), 'Established');
  site.defer(
    await kube.watch(kinds.Release, (release, type) => {
      const { uid } = release.metadata;
      const { queue, desired } = watched.get(uid) ?? { queue: new Queue(() => pass(release)) };
      if (type === 'DELETED') {
        watched.delete(uid);
        return queue.stop();
      }
      watched.set(uid, { queue, desired: desiredState(release) });
      if (!isDeepStrictEqual(desired, desiredState(release))) queue.wake();
    }),
  );

  function impose(rule: Rule): () => void {
    rules.add(rule);
    return () => void rules.delete(rule);
  }

  function delay(match: Match, actions: Action[]): () => void {
    let proceed!: () => void;
    const lifted = new Promise<void>((resolve) => (proceed = resolve));
    const lift = impose({ match, actions, effect: () => lifted });
    return () => {
      lift();
      proceed();
    };
  }

  return {
    /** Every Helm command, in order, also those that failed. */
    log,
    /** The folder of a chart, for a test that runs Helm itself. */
    pull: (name: string, version: string) => pullChart(site, name, version),

    // Each of these holds until the function that it returns is called.
    /** The chart cannot be pulled. A release that is installed meets this at its next upgrade. */
    fail: (match: Match, message: string) =>
      impose({ match, actions: ['install', 'upgrade'], effect: () => Promise.reject(new Error(message)) }),
    /** The pull of the chart does not end. */
    hold: (match: Match) => delay(match, ['install', 'upgrade']),
    holdUninstall: (match: Match) => delay(match, ['uninstall']),
  };
}
