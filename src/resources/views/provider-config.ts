import type { Json } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

/** A provider config of either provider. */
export class ProviderConfigView extends ResourceView {
  /** The Secret and the key that hold its kubeconfig. */
  get kubeconfigRef(): Json | undefined {
    return this.document.get('spec', 'credentials', 'secretRef');
  }
}
