import { type Endpoint, STATES } from '../../api/statuses.ts';
import { asObjects, asText } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

export class ModelRouteView extends ResourceView {
  /** The endpoint that its status holds for this cluster. */
  endpointOn(cluster: string): Endpoint | undefined {
    const entry = asObjects(this.document.get('status', 'endpoints')).find(
      (each) => each.cluster === cluster,
    );
    return (
      entry && {
        cluster,
        url: asText(entry.url),
        address: asText(entry.address),
        ready: entry.ready === true,
        state: STATES.find((state) => state === entry.state),
        since: asText(entry.since),
      }
    );
  }
}
