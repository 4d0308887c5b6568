import { type Endpoint, STATES } from '../../api/statuses.ts';
import { asObjects, asText, type Json, type JsonObject } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

export class ModelRouteView extends ResourceView {
  get modelName(): string | undefined {
    return this.text('spec', 'modelName');
  }

  /** As its spec has them, unchecked. */
  get paths(): Json | undefined {
    return this.document.get('spec', 'paths');
  }

  get endpoints(): Endpoint[] {
    return asObjects(this.document.get('status', 'endpoints')).map(readEndpoint);
  }

  /** The endpoint that its status holds for this cluster. */
  endpointOn(cluster: string): Endpoint | undefined {
    const entry = asObjects(this.document.get('status', 'endpoints')).find(
      (each) => each.cluster === cluster,
    );
    return entry && readEndpoint(entry);
  }

  get asksForKey(): boolean {
    return this.text('spec', 'access') === 'Key';
  }

  /** True from the moment that its spec asks for keys, and until its last endpoint has stopped checking them. */
  get needsKey(): boolean {
    return this.asksForKey || this.endpoints.some(({ keys }) => keys !== undefined);
  }
}

export function readEndpoint(entry: JsonObject): Endpoint {
  return {
    cluster: asText(entry.cluster) ?? '',
    url: asText(entry.url),
    address: asText(entry.address),
    ready: entry.ready === true,
    state: STATES.find((state) => state === entry.state),
    since: asText(entry.since),
    healthUrl: asText(entry.healthUrl),
    keys: asText(entry.keys),
  };
}
