// provider-helm. After an upgrade, a rollback or an uninstall it does not look again until it is woken or
// its poll is due, and the Release stays Ready=False meanwhile.
import { CHART_CRDS } from './kinds.ts';
import type { Provider, Visit } from './managed.ts';
import { condition, EXTERNAL_NAME, isDeleting, keyOf } from './objects.ts';
import { helmReleaseOf, manifest } from './samples.ts';
import { same } from './values.ts';
import { Refused, type Workload } from './workload.ts';

/** What the Release asks for. A Helm release is known by its name and its namespace alone. */
function wantedBy({ metadata, spec }: any): any {
  const { chart, namespace = metadata.namespace, values } = spec.forProvider;
  const content = { chart: chart.name, version: chart.version, values };
  return helmReleaseOf(metadata.annotations[EXTERNAL_NAME], namespace, content);
}

const needsRetry = ({ object, status }: Visit) =>
  object.spec.rollbackLimit !== undefined && status.synced && status.atProvider?.state === 'failed';

const mayRetry = ({ object, status }: Visit) => (status.failed ?? 0) < object.spec.rollbackLimit;

function observationOf({ spec: { version }, status: { state, revision, description } }: any): object {
  return { state, revision, version, releaseDescription: description };
}

/** Stores the next revision, with what the one before it held. */
function revise({ author }: Visit, cluster: Workload, release: any, status: object): any {
  const before = cluster.read(release);
  const revision = (before?.status.revision ?? 0) + 1;
  const stored = cluster.apply(release, 'helm', author);
  return cluster.report(stored, { ...status, revision, previous: before?.spec });
}

function deploy(visit: Visit, cluster: Workload, verb: 'Install' | 'Upgrade'): any {
  const error = visit.world.providers.failing.get(keyOf(visit.object) ?? '');
  const status = { state: error ? 'failed' : 'deployed', description: error ?? `${verb} complete` };
  const release = revise(visit, cluster, wantedBy(visit.object), status);
  if (error) throw new Refused(`failed to ${verb.toLowerCase()} release: ${error}`);
  return release;
}

export const helmRelease: Provider = {
  observe(visit, cluster) {
    const { object, policy, status } = visit;
    const wanted = wantedBy(object);
    const live = cluster.read(wanted);
    if (!live) return 'missing';
    status.atProvider = observationOf(live);
    if (isDeleting(object)) return 'current';
    status.synced = policy.updates ? same(live.spec, wanted.spec) : live.spec.chart === wanted.spec.chart;
    const available = status.synced && live.status.state === 'deployed';
    if (available) delete status.failed;
    visit.ready = condition('Ready', available, available ? 'Available' : 'Unavailable');
    return status.synced && !(needsRetry(visit) && mayRetry(visit)) ? 'current' : 'outdated';
  },

  create(visit, cluster) {
    const { chart, skipCRDs, skipCreateNamespace } = visit.object.spec.forProvider;
    const namespace = manifest('Namespace', wantedBy(visit.object).metadata.namespace);
    // An uninstall leaves the namespace, and the CRDs in a chart's crds folder.
    const beside = [
      ...(skipCreateNamespace ? [] : [namespace]),
      ...((!skipCRDs && CHART_CRDS[chart.name]) || []),
    ];
    for (const each of beside) if (!cluster.read(each)) cluster.apply(each, 'helm', visit.author);
    deploy(visit, cluster, 'Install');
  },

  update(visit, cluster) {
    const { object, status, author } = visit;
    if (!needsRetry(visit)) {
      status.atProvider = observationOf(deploy(visit, cluster, 'Upgrade'));
      return;
    }
    status.failed = (status.failed ?? 0) + 1;
    const wanted = wantedBy(object);
    const { revision, previous } = cluster.read(wanted).status;
    if (revision === 1) cluster.delete(wanted, author);
    else
      revise(visit, cluster, { ...wanted, spec: previous }, { state: 'deployed', description: 'Rollback' });
  },

  delete: ({ object, author }, cluster) => cluster.delete(wantedBy(object), author),
  pollSeconds: () => 600,
};
