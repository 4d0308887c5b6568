import { type Document, within } from '../../util/document.ts';
import { asText } from '../../util/json.ts';
import { isSharedKind, OBJECT } from '../object.ts';
import { saysDryRunFailed, saysManifestIsRefused } from '../provider-errors.ts';
import { type Target, withoutNamespace } from '../target.ts';
import { ManagedView } from './managed.ts';
import { ResourceView, type ViewClass } from './resource.ts';

export const CLUSTER_SCOPED_API_VERSION = 'kubernetes.crossplane.io/v1alpha2';

/** provider-kubernetes's Object: one manifest on a workload cluster. */
export class ObjectView extends ManagedView {
  /** Whether the resource really is an Object, of a version that this function knows. */
  get isObject(): boolean {
    const { apiVersion } = this;
    return (
      this.kind === OBJECT.kind &&
      (apiVersion === OBJECT.apiVersion || apiVersion === CLUSTER_SCOPED_API_VERSION)
    );
  }

  /** What the Object asks the cluster for. */
  get manifest(): ResourceView {
    return this.manifestAs(ResourceView);
  }

  manifestAs<V>(View: ViewClass<V>): V {
    return new View(within(this.document, ['spec', 'forProvider', 'manifest']));
  }

  /** The live resource, as the provider last saw it. Undefined until the provider has found it. */
  get snapshot(): ResourceView | undefined {
    return this.snapshotAs(ResourceView);
  }

  snapshotAs<V>(View: ViewClass<V>): V | undefined {
    const live: Document = within(this.document, ['status', 'atProvider', 'manifest']);
    return (live.get('metadata', 'name') ?? live.get('status')) === undefined ? undefined : new View(live);
  }

  /**
   * What is in force on the cluster. That is the manifest, with two exceptions. An Object that may not update yet can be about
   * to take over something that differs. And a manifest that the cluster refuses is not in force, so there may be nothing.
   */
  installedAs<V>(View: ViewClass<V>): V | undefined {
    if (saysManifestIsRefused(this.syncError) && (this.snapshot || !this.hasCreated))
      return this.snapshotAs(View);
    return (this.may('Update') ? undefined : this.snapshotAs(View)) ?? this.manifestAs(View);
  }

  /** Whether the provider found the target at its last look, under the present spec. If not, it keeps an old snapshot. */
  get hasCurrentSnapshot(): boolean {
    return this.hasReported && !!this.snapshot && (this.holds('Synced') || saysDryRunFailed(this.syncError));
  }

  get target(): Target | undefined {
    const { apiVersion, group, kind, namespace, name } = this.manifest;
    return apiVersion && kind && name ? { group, kind, namespace, name } : undefined;
  }

  /** Whether `other` is this Object's target, given that a cluster-scoped kind ignores the namespace of a manifest. */
  manages(other: Target): boolean {
    const own = this.target;
    if (!own || withoutNamespace(own) !== withoutNamespace(other)) return false;
    return other.namespace === undefined || own.namespace === other.namespace || this.hasNoNamespace;
  }

  /** Whether its manifest names no namespace, or its snapshot shows that the cluster has ignored it. */
  get hasNoNamespace(): boolean {
    return (
      this.manifest.namespace === undefined ||
      (this.snapshot !== undefined && this.snapshot.namespace === undefined)
    );
  }

  get holdsSharedKind(): boolean {
    return isSharedKind(this.manifest.kind);
  }

  /** The provider's default is SuccessfulCreate, which asks nothing of the target. */
  get readinessPolicy(): string | undefined {
    return this.text('spec', 'readiness', 'policy');
  }

  /** The query that its readiness is derived from, if it has one. */
  get celQuery(): string | undefined {
    if (this.readinessPolicy !== 'DeriveFromCelQuery') return undefined;
    return asText(this.text('spec', 'readiness', 'celQuery')?.trim());
  }
}
