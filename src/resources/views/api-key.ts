import { asList, asText } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

/** An ApiKey's status. Other XRs read only that, as an XRD of the user's own may keep the spec anywhere. */
export class ApiKeyView extends ResourceView {
  get digest(): string | undefined {
    return this.text('status', 'digest');
  }

  /** Empty if its status does not say, so that it then opens nothing. */
  get routes(): string[] {
    return asList(this.document.get('status', 'routes')).flatMap((name) => asText(name) ?? []);
  }

  get secretName(): string | undefined {
    return this.text('status', 'secretName');
  }
}
