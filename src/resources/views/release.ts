import { ANNOTATION } from '../../function/names.ts';
import { asObject, type JsonObject } from '../../util/json.ts';
import { releaseTarget, type Target } from '../target.ts';
import { ManagedView } from './managed.ts';

/** provider-helm's Release: one Helm release on a workload cluster. */
export class ReleaseView extends ManagedView {
  get releaseName(): string | undefined {
    return this.annotation(ANNOTATION.externalName);
  }

  get releaseNamespace(): string | undefined {
    return this.text('spec', 'forProvider', 'namespace');
  }

  get target(): Target | undefined {
    const { releaseName } = this;
    return releaseName === undefined ? undefined : releaseTarget(releaseName, this.releaseNamespace);
  }

  get chartName(): string | undefined {
    return this.text('spec', 'forProvider', 'chart', 'name');
  }

  /** The version that the Release asks for. */
  get chartVersion(): string | undefined {
    return this.text('spec', 'forProvider', 'chart', 'version');
  }

  get values(): JsonObject {
    return asObject(this.document.get('spec', 'forProvider', 'values'));
  }

  setsValue(path: readonly string[]): boolean {
    return this.document.get('spec', 'forProvider', 'values', ...path) !== undefined;
  }

  /** The version as the installed chart gives it. Older providers do not report it. */
  get installedVersion(): string | undefined {
    return this.text('status', 'atProvider', 'version');
  }

  /** Whether the Helm release is as the spec asks. Without the Update policy, only the chart's name is compared. */
  get matchesSpec(): boolean {
    return this.document.get('status', 'synced') === true;
  }

  /** The version that Helm has deployed, if the status shows one. A failed upgrade hides it until the rollback. */
  get deployedVersion(): string | undefined {
    if (this.isReady && this.isSynced) return this.chartVersion;
    return this.state === 'deployed' ? this.installedVersion : undefined;
  }

  /**
   * Whether the Helm release that it sees is one that it installed. An install that fails can leave a release behind, but
   * never a deployed one, so that was installed by someone else afterwards.
   */
  get seesOwnInstall(): boolean {
    const hasTried = this.annotation(ANNOTATION.createPending) !== undefined;
    return this.may('Create') && (this.hasCreated || (hasTried && this.state !== 'deployed'));
  }

  /** Whether the provider has found no Helm release, and has so far failed to install one. */
  get hasNeverInstalled(): boolean {
    return this.state === undefined && !this.hasCreated && this.condition('Ready')?.reason === 'Creating';
  }

  /** Helm's own word, such as `deployed` or `failed`. */
  get state(): string | undefined {
    return this.text('status', 'atProvider', 'state');
  }

  get description(): string | undefined {
    return this.text('status', 'atProvider', 'releaseDescription');
  }

  /** How often the provider has rolled back or uninstalled, in order to try again. */
  get retries(): number {
    return this.number('status', 'failed') ?? 0;
  }

  get retryLimit(): number {
    return this.number('spec', 'rollbackLimit') ?? 0;
  }
}
