import { asObject, asObjects, asText, type Json } from '../../util/json.ts';
import { readConditions } from './conditions.ts';
import type { ParentStatus } from './http-route.ts';
import { ResourceView } from './resource.ts';

/** The Inference Extension's InferencePool. */
export class InferencePoolView extends ResourceView {
  /** As it is written, to be parsed. */
  get pickerRef(): Json | undefined {
    return this.document.get('spec', 'endpointPickerRef');
  }

  /** What any controller says of the pool, for each Gateway. */
  get parentStatuses(): ParentStatus[] {
    return asObjects(this.document.get('status', 'parents')).map((entry) => {
      const { namespace, name } = asObject(entry.parentRef);
      return {
        namespace: asText(namespace) ?? this.namespace ?? '',
        name: asText(name) ?? '',
        conditions: readConditions(entry.conditions),
      };
    });
  }
}
