import { asNumber, asObjects } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

export class ServiceView extends ResourceView {
  get ports(): number[] {
    return asObjects(this.document.get('spec', 'ports')).flatMap(({ port }) => asNumber(port) ?? []);
  }
}
