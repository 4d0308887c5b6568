import { ANNOTATION } from '../../function/names.ts';
import { asText, isList, type Json } from '../../util/json.ts';
import { ALL_POLICIES, allows, type Policies } from '../policies.ts';
import { type ProviderConfigRef, readConfigRef } from '../provider-config.ts';
import { saysObserveFailed, saysTargetIsMissing } from '../provider-errors.ts';
import type { Target } from '../target.ts';
import { ResourceView } from './resource.ts';

/** What an Object and a Release have in common: each manages one thing on a workload cluster, its target. */
export abstract class ManagedView extends ResourceView {
  abstract get target(): Target | undefined;

  get providerConfigRef(): ProviderConfigRef | undefined {
    return readConfigRef(this.document.get('spec', 'providerConfigRef'));
  }

  /** The same as it is written, to be copied. A cluster-scoped Object's has no kind. */
  get rawProviderConfigRef(): Json | undefined {
    return this.document.get('spec', 'providerConfigRef');
  }

  get policies(): Policies {
    const policies = this.document.get('spec', 'managementPolicies');
    return isList(policies) ? policies.flatMap((policy) => asText(policy) ?? []) : ALL_POLICIES;
  }

  /** Whether its management policies let the provider do this to the target. */
  may(action: 'Create' | 'Update' | 'Delete'): boolean {
    return allows(this.policies, action);
  }

  get onlyObserves(): boolean {
    return !this.may('Create') && !this.may('Update') && !this.may('Delete');
  }

  /** Whether it has the policies that only an owner gets. Delete does not count while others are still withheld. */
  get isOwner(): boolean {
    return (
      this.may('Update') || (this.may('Delete') && this.annotation(ANNOTATION.intendedPolicies) === undefined)
    );
  }

  /** Whether the provider has reconciled the present spec, with or without an error. */
  get hasReported(): boolean {
    const synced = this.condition('Synced');
    return synced !== undefined && this.isCurrent(synced);
  }

  /** Whether it only observes, and the provider has found that its target does not exist. */
  get missesTarget(): boolean {
    return saysTargetIsMissing(this.syncError);
  }

  /** Whether the provider's last attempt failed before it had seen whether the target exists. */
  get cannotObserve(): boolean {
    return saysObserveFailed(this.syncError);
  }

  /** Whether the provider has ever created its target. This is an annotation, so it outlives a lost status. */
  get hasCreated(): boolean {
    return this.annotation(ANNOTATION.createSucceeded) !== undefined;
  }

  /** Whether the provider has created its target, and has not found it ready since. */
  get hasJustCreated(): boolean {
    return this.hasCreated && this.condition('Ready')?.reason === 'Creating';
  }

  /** The provider's last error, or an empty text. */
  protected get syncError(): string {
    const synced = this.condition('Synced');
    return synced?.status === false ? (synced.message ?? '') : '';
  }
}
