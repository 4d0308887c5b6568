import { isList, type Json } from '../../util/json.ts';
import { type ProviderConfigRef, readConfigRef } from '../provider-config.ts';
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

  /** Whether its management policies let the provider do this to the target. With none set, it may do anything. */
  may(action: 'Create' | 'Update' | 'Delete'): boolean {
    const policies = this.document.get('spec', 'managementPolicies');
    return !isList(policies) || policies.includes('*') || policies.includes(action);
  }

  get onlyObserves(): boolean {
    return !this.may('Create') && !this.may('Update') && !this.may('Delete');
  }
}
