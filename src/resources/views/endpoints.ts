import { asObjects } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

/** The pods behind a Service. Kubernetes keeps an Endpoints object under the name of each Service that has a selector. */
export class EndpointsView extends ResourceView {
  get hasReadyPod(): boolean {
    return asObjects(this.document.get('subsets')).some(({ addresses }) => asObjects(addresses).length > 0);
  }
}
