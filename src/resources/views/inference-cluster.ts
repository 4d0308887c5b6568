import { asList, isList } from '../../util/json.ts';
import type { ProviderConfigRef } from '../provider-config.ts';
import { type Reference, referenceTo } from '../reference.ts';
import { ServingStackView } from './serving-stack.ts';

const SCHEDULING = ['Allowed', 'Cordoned', 'Draining'] as const;

/** An InferenceCluster, or an XR of the user's own XRD that publishes the same status. */
export class InferenceClusterView extends ServingStackView {
  allows(namespace: string): boolean {
    return !isList(this.document.get('spec', 'allowedNamespaces')) || this.lists(namespace);
  }

  lists(namespace: string): boolean {
    return asList(this.document.get('spec', 'allowedNamespaces')).includes(namespace);
  }

  get scheduling(): (typeof SCHEDULING)[number] {
    // An XRD of the user's own may keep `scheduling` elsewhere. It still shows as the reason.
    const candidates = [this.text('spec', 'scheduling'), this.condition('Schedulable')?.reason];
    return candidates.flatMap((text) => SCHEDULING.filter((each) => each === text))[0] ?? 'Allowed';
  }

  get forcesDrain(): boolean {
    return this.document.get('spec', 'forceDrain') === true;
  }

  /** The ClusterProviderConfig through which pools and routes reach the cluster. */
  get publishedConfig(): ProviderConfigRef | undefined {
    const name = this.text('status', 'providerConfigRef', 'name');
    return name === undefined ? undefined : { kind: 'ClusterProviderConfig', name };
  }

  get stackRef(): Reference | undefined {
    const field = (name: string): string | undefined => this.text('status', 'stackRef', name);
    const stack = referenceTo({ apiVersion: field('apiVersion'), kind: field('kind'), name: field('name') });
    return stack && { ...stack, namespace: field('namespace') ?? '' };
  }
}
