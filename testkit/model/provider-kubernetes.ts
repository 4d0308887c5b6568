// provider-kubernetes: an Object's manifest, applied server side under a field manager of its own.
import { informerView, startInformer } from './informers.ts';
import type { Provider, Visit } from './managed.ts';
import { condition, conditionOf } from './objects.ts';
import { readinessOf } from './readiness.ts';
import { Refused, type Workload } from './workload.ts';

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600 };

const managerOf = ({ metadata }: any) => `provider-kubernetes/${metadata.name}`;

/** The provider knows only the manifest as it is now, so a new name leaves the old object behind. */
function manifestOf({ metadata, spec }: any): any {
  const { manifest } = spec.forProvider;
  return manifest.metadata?.name
    ? manifest
    : { ...manifest, metadata: { ...manifest.metadata, name: metadata.name } };
}

/** Takes a snapshot. A query is judged on it whether or not the Object is up to date, and whoever owns it. */
function record(visit: Visit, live: any): void {
  visit.status.atProvider = { manifest: live };
  visit.ready = readinessOf(visit.object.spec.readiness, live) ?? visit.ready;
}

function apply({ object, author }: Visit, cluster: Workload): any {
  return cluster.apply(manifestOf(object), managerOf(object), author);
}

function dryRun({ object }: Visit, cluster: Workload): void {
  try {
    cluster.dryRun(manifestOf(object), managerOf(object));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    throw new Refused(`observe failed: cannot get desired state: cannot dry run SSA: ${error.message}`);
  }
}

export const kubernetesObject: Provider = {
  observe(visit, cluster) {
    const { world, object, policy } = visit;
    const manifest = manifestOf(object);
    startInformer(world, object, cluster);
    const found = cluster.read(manifest);
    if (!found) return 'missing';
    record(visit, world.providers.answer(cluster, found, object));
    // Equal values are not enough: the Object's own field manager must hold them.
    const applied = cluster.hasApplied(manifest, managerOf(object));
    // The dry run also comes before a delete, which it can therefore block.
    if (!applied) dryRun(visit, cluster);
    if (!applied && (policy.creates || policy.updates)) return 'outdated';
    visit.ready ??= condition('Ready', true, 'Available');
    return 'current';
  },
  create: apply,
  update: (visit, cluster) => record(visit, apply(visit, cluster)),
  delete: ({ object, author }, cluster) => cluster.delete(manifestOf(object), author),
  watched: (world, object) => informerView(world, object, manifestOf(object)),
  pollSeconds(object) {
    if (conditionOf(object, 'Ready')?.status !== 'True') return 30;
    const interval = object.metadata.annotations?.['crossplane.io/poll-interval'] ?? '';
    const [, count = 10, unit = 'm'] = /^(\d+)([smh])$/.exec(interval) ?? [];
    return Number(count) * UNIT_SECONDS[unit];
  },
};
