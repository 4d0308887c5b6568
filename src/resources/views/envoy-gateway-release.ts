import { ReleaseView } from './release.ts';

export type ExtensionApi = 'enableLua' | 'enableBackend';

const VALUES = ['spec', 'forProvider', 'values'];

/** The Release of Envoy Gateway's chart. */
export class EnvoyGatewayReleaseView extends ReleaseView {
  /** Whether its values switch this API off. Before v1.9, the field for Lua was disableLua. */
  refuses(api: ExtensionApi): boolean {
    const apis = [...VALUES, 'config', 'envoyGateway', 'extensionApis'];
    return (
      this.document.get(...apis, api) === false ||
      (api === 'enableLua' && this.document.get(...apis, 'disableLua') === true)
    );
  }

  podAnnotation(key: string): string | undefined {
    return this.text(...VALUES, 'deployment', 'pod', 'annotations', key);
  }
}
