import { MODEL_STATES, type ModelEntry } from '../../api/model-service.ts';
import type { Endpoint } from '../../api/statuses.ts';
import { asObjects, asText } from '../../util/json.ts';
import { readEndpoint } from './model-route.ts';
import { ResourceView } from './resource.ts';

export class ModelServiceView extends ResourceView {
  get url(): string | undefined {
    return this.text('status', 'url');
  }

  /** One for each front door. */
  get endpoints(): Endpoint[] {
    return asObjects(this.document.get('status', 'endpoints')).map(readEndpoint);
  }

  get models(): ModelEntry[] {
    return asObjects(this.document.get('status', 'models')).map((entry) => ({
      name: asText(entry.name) ?? '',
      route: asText(entry.route) ?? '',
      state: MODEL_STATES.find((state) => state === entry.state) ?? 'Unknown',
    }));
  }

  /** The routes that it sends requests to. */
  get routeNames(): string[] {
    return this.models
      .filter(({ state }) => state !== 'DuplicateModel' && state !== 'TooManyModels')
      .map(({ route }) => route);
  }
}
