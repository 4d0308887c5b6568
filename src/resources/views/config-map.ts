import { asObject, type JsonObject } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

export class ConfigMapView extends ResourceView {
  get data(): JsonObject {
    return asObject(this.document.get('data'));
  }

  /** kubectl puts a file that is not UTF-8 under binaryData. */
  get binaryData(): JsonObject {
    return asObject(this.document.get('binaryData'));
  }
}
