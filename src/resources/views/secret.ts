import { ResourceView } from './resource.ts';

export class SecretView extends ResourceView {
  /** One entry of its data, in base64. */
  encoded(field: string): string | undefined {
    return this.text('data', field);
  }
}
