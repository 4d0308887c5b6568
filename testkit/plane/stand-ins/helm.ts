import { isDeepStrictEqual } from 'node:util';
import type { Client } from '../kube/client.ts';
import { kinds, type KubeObject, ref, resourceKey } from '../kube/objects.ts';
import type { Site } from '../system/site.ts';
import type { Workload } from '../workload.ts';
import { helmCrds } from './helm-crds.ts';
import { type Outcome, outcomes, statusAfter } from './helm-status.ts';
import { connect } from './helm-target.ts';

const FINALIZER = 'finalizer.managedresource.crossplane.io';
const RETRY = 2000;

/** A chart's name, or a test of the Release. */
type Match = string | ((release: KubeObject) => unknown);

interface Rule {
  match: Match;
  phase: 'install' | 'uninstall';
  outcome: Outcome;
}

export interface HelmAction {
  action: 'install' | 'upgrade' | 'uninstall';
  chart: string;
  /** The composition resource name. */
  key?: string;
  workload: string;
  release: KubeObject;
  at: number;
}

const chartOf = (release: KubeObject): string => release.spec.forProvider.chart.name;

function mayUninstall(release: KubeObject): boolean {
  const policies: string[] = release.spec.managementPolicies ?? ['*'];
  return policies.includes('*') || policies.includes('Delete');
}

/** Plays provider-helm. Of all charts, only gateway-helm installs more than its namespace. */
export async function playHelm(site: Site, kube: Client, workloads: Workload[]) {
  const log: HelmAction[] = [];
  const rules = new Set<Rule>();
  const releases = new Map<string, KubeObject>();
  const installed = new Map<string, unknown>();

  const ruleFor = (release: KubeObject, phase: Rule['phase']) =>
    [...rules].findLast(
      ({ match, ...rule }) =>
        rule.phase === phase && (typeof match === 'string' ? match === chartOf(release) : match(release)),
    );

  function note(action: HelmAction['action'], release: KubeObject, { name }: Workload): void {
    const key = resourceKey(release);
    log.push({ action, chart: chartOf(release), key, workload: name, release, at: Date.now() });
  }

  async function install(release: KubeObject, workload: Workload): Promise<Outcome> {
    const { uid, finalizers = [], resourceVersion } = release.metadata;
    if (!finalizers.includes(FINALIZER)) {
      await kube.patch(release, { metadata: { resourceVersion, finalizers: [...finalizers, FINALIZER] } });
    }
    const rule = ruleFor(release, 'install');
    if (rule) return rule.outcome;
    const { forProvider } = release.spec;
    if (isDeepStrictEqual(installed.get(uid), forProvider)) return outcomes.deployed;
    if (!forProvider.skipCreateNamespace)
      await workload.kube.apply(ref(kinds.Namespace, forProvider.namespace));
    if (chartOf(release) === 'gateway-helm') {
      await workload.envoyGateway.install(uid, forProvider.values?.config?.envoyGateway);
    }
    note(installed.has(uid) ? 'upgrade' : 'install', release, workload);
    installed.set(uid, forProvider);
    return outcomes.deployed;
  }

  async function uninstall(release: KubeObject, workload: Workload): Promise<Outcome | undefined> {
    const rule = ruleFor(release, 'uninstall');
    if (rule) return rule.outcome;
    await workload.envoyGateway.uninstall(release.metadata.uid);
    if (installed.delete(release.metadata.uid)) note('uninstall', release, workload);
    await letGo(release);
  }

  async function letGo(release: KubeObject): Promise<void> {
    const { resourceVersion, finalizers } = release.metadata;
    const others = finalizers.filter((each: string) => each !== FINALIZER);
    await kube.patch(release, { metadata: { resourceVersion, finalizers: others } });
  }

  async function reconcile(uid: string): Promise<void> {
    const known = releases.get(uid);
    const release = known && (await kube.find(known));
    if (release?.metadata.uid !== uid) return;
    const deleted = Boolean(release.metadata.deletionTimestamp);
    if (deleted && !release.metadata.finalizers.includes(FINALIZER)) return;
    if (deleted && !mayUninstall(release)) return letGo(release);

    const outcome = await connect(kube, workloads, release).then(
      (workload) => (deleted ? uninstall(release, workload) : install(release, workload)),
      (error: Error) => {
        retry(uid);
        return outcomes.disconnected(error.message);
      },
    );
    const status = outcome && statusAfter(release, outcome);
    if (status && !isDeepStrictEqual(status, release.status)) await kube.patchStatus(release, status);
  }

  // One pass at a time for each Release, and at most one retry.
  const passes = new Map<string, Promise<void>>();
  const retries = new Map<string, NodeJS.Timeout>();
  let stopped = false;

  function enqueue(uid: string): void {
    const pass = () =>
      reconcile(uid).catch((error: Error & { status?: number }) => {
        if (error.status !== 409 && !stopped) site.note(`helm: ${error.message}`);
        retry(uid, error.status === 409 ? 0 : RETRY);
      });
    passes.set(uid, (passes.get(uid) ?? Promise.resolve()).then(pass));
  }

  function retry(uid: string, delay = RETRY): void {
    clearTimeout(retries.get(uid));
    if (!stopped) retries.set(uid, setTimeout(enqueue, delay, uid));
  }

  /** Applies a rule, also to Releases that exist, until the returned function is called. */
  function impose(rule: Rule): () => void {
    const revisit = () => [...releases.keys()].forEach(enqueue);
    rules.add(rule);
    revisit();
    return () => void (rules.delete(rule) && revisit());
  }

  for (const crd of helmCrds) await kube.waitFor(await kube.apply(crd), 'Established');
  await kube.watch(kinds.Release, (release, type) => {
    const { uid, generation } = release.metadata;
    if (type === 'DELETED') return void releases.delete(uid);
    // The generation also rises when deletion starts.
    const changed = releases.get(uid)?.metadata.generation !== generation;
    releases.set(uid, release);
    if (changed) enqueue(uid);
  });
  site.defer(() => {
    stopped = true;
    releases.clear();
    retries.forEach((timer) => clearTimeout(timer));
  });

  return {
    /** Installs, upgrades and uninstalls, in order. */
    log,
    hold: (match: Match) => impose({ match, phase: 'install', outcome: outcomes.pending }),
    fail: (match: Match, message: string) =>
      impose({ match, phase: 'install', outcome: outcomes.failed(message) }),
    holdUninstall: (match: Match) => impose({ match, phase: 'uninstall', outcome: outcomes.deleting }),
  };
}
