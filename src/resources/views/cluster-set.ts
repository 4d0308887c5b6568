import { asList, type Json } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

export class ClusterSetView extends ResourceView {
  /** Undefined unless the list is whole. */
  get listedFor(): string | undefined {
    return this.text('status', 'listedFor');
  }

  get clusters(): readonly Json[] {
    return asList(this.document.get('status', 'clusters'));
  }
}
