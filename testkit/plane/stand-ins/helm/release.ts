// The part of the stand-in that follows provider-helm's own code: what it makes of a Helm release, and which
// Helm command it runs. reconcile.ts decides when each of these is called.
import { isDeepStrictEqual } from 'node:util';
import type { Client } from '../../kube/client.ts';
import { kinds, type KubeObject, ref } from '../../kube/objects.ts';
import { helmClient, type HelmRelease } from '../../programs/helm.ts';
import type { Site } from '../../system/site.ts';
import { pullChart } from './charts.ts';
import type { Target } from './connect.ts';
import type { ReleaseStatus } from './status.ts';

export type Action = 'install' | 'upgrade' | 'rollback' | 'uninstall';

/** Wraps each Helm command, so that a test can see it, delay it or make it fail. */
export type Intercept = (action: Action, run: () => Promise<unknown>) => Promise<void>;

export function allows({ spec }: KubeObject, policy: string): boolean {
  return spec.managementPolicies.includes('*') || spec.managementPolicies.includes(policy);
}

const observationOf = ({ state, revision, description, version }: HelmRelease) => ({
  state,
  revision,
  releaseDescription: description,
  version,
});

/** Only the chart, its version and the values count. A change to `wait`, for one, starts no upgrade. */
function matches(release: KubeObject, installed: HelmRelease): boolean {
  const { chart, values = {} } = release.spec.forProvider;
  if (installed.state.startsWith('pending-') || chart.name !== installed.chart) return false;
  if (!allows(release, 'Update')) return true;
  return chart.version === installed.version && isDeepStrictEqual(values, installed.values);
}

export function manageRelease(
  { site, kube, intercept }: { site: Site; kube: Client; intercept: Intercept },
  { workload, kubeconfig }: Target,
  release: KubeObject,
  status: ReleaseStatus,
) {
  const { metadata, spec } = release;
  const { chart, values, wait, waitTimeout, skipCRDs, skipCreateNamespace } = spec.forProvider;
  const namespace = spec.forProvider.namespace ?? metadata.namespace;
  const name = metadata.annotations?.['crossplane.io/external-name'] ?? metadata.name;
  const helm = helmClient(site, workload.kube, { kubeconfig, name, namespace, wait, waitTimeout, skipCRDs });

  function deploy(action: 'install' | 'upgrade'): Promise<void> {
    return intercept(action, async () => {
      if (chart.pullSecretRef)
        await kube.get(ref(kinds.Secret, chart.pullSecretRef.name, metadata.namespace));
      await helm[action](pullChart(site, chart.name, chart.version), values);
    }).catch((error: Error) => {
      throw new Error(`failed to ${action} release: ${error.message}`);
    });
  }

  const needsRollback = () => {
    const { state } = status.atProvider!;
    const broken =
      state === 'failed' ? status.synced : ['pending-install', 'pending-upgrade'].includes(state);
    return spec.rollbackLimit !== undefined && broken;
  };
  const hasRetriesLeft = () => status.failed < spec.rollbackLimit;

  return {
    /** Any release of this name and namespace counts, whoever installed it. */
    async observe(): Promise<'absent' | 'outdated' | 'current'> {
      const installed = await helm.lastRelease();
      if (!installed) return 'absent';
      status.atProvider = observationOf(installed);
      if (metadata.deletionTimestamp) return 'outdated';

      status.synced = matches(release, installed);
      const available = status.synced && installed.state === 'deployed';
      if (available) status.failed = 0;
      status.setAvailable(available);
      return status.synced && !(needsRollback() && hasRetriesLeft()) ? 'current' : 'outdated';
    },

    async create(): Promise<void> {
      const wanted = ref(kinds.Namespace, namespace);
      if (!skipCreateNamespace && !(await workload.kube.find(wanted))) await workload.kube.apply(wanted);
      await deploy('install');
    },

    /** Ready stays as `observe` left it, which is False, even after an upgrade that worked. */
    async update(): Promise<void> {
      if (!needsRollback()) {
        await deploy('upgrade');
        status.atProvider = observationOf((await helm.lastRelease())!);
      } else if (hasRetriesLeft()) {
        status.failed += 1;
        // A first revision has nothing to roll back to.
        const action = status.atProvider!.revision === 1 ? 'uninstall' : 'rollback';
        await intercept(action, helm[action]);
      }
    },

    delete: () => intercept('uninstall', helm.uninstall),
  };
}

export type ManagedRelease = ReturnType<typeof manageRelease>;
