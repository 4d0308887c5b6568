import type { Endpoint } from '../../api/statuses.ts';
import { asObjects, asText } from '../../util/json.ts';
import { ModelRouteView } from './model-route.ts';
import { ResourceView } from './resource.ts';

export class ModelServiceView extends ResourceView {
  get url(): string | undefined {
    return this.text('status', 'url');
  }

  /** One for each front door, as a route has them. */
  get endpoints(): Endpoint[] {
    return this.as(ModelRouteView).endpoints;
  }

  /** The routes that it sends requests to. */
  get routeNames(): string[] {
    return asObjects(this.document.get('status', 'models')).flatMap(({ route }) => asText(route) ?? []);
  }
}
