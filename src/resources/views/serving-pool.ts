import { type LabelSelector, labelSelector } from '../../api/fields.ts';
import { asObjects, asText, type JsonObject } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

export class ServingPoolView extends ResourceView {
  /** Undefined if it has none that is valid, or if its XRD keeps it elsewhere. */
  get clusterSelector(): LabelSelector | undefined {
    return labelSelector.safeParse(this.document.get('spec', 'clusterSelector')).data;
  }

  /** By name, whether the InferencePool is ready there. */
  get clusters(): Map<string, boolean> {
    const entries = asObjects(this.document.get('status', 'clusters'));
    return new Map(entries.map((entry) => [asText(entry.name) ?? '', entry.ready === true]));
  }

  /** Whether `clusters` is the whole list, and for the present spec. */
  get listsAllClusters(): boolean {
    const described = this.number('status', 'observedGeneration');
    return (
      described !== undefined &&
      described === (this.generation ?? described) &&
      !this.number('status', 'moreClusters')
    );
  }

  /** The part of its status that comes from its routes. */
  get routesStatus(): JsonObject {
    const fields = ['parents', 'moreParents', 'models', 'moreModels'];
    return Object.fromEntries(fields.map((field) => [field, this.document.get('status', field)]));
  }
}
