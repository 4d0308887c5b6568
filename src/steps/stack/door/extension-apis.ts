// Envoy Gateway runs Lua, and takes Backends, only if its configuration says so. Until it does, it answers every request
// under a Lua policy with 500. So the chart gets its values first and loses them last.
import { ANNOTATION, KEY } from '../../../function/names.ts';
import { RELEASE } from '../../../resources/release.ts';
import {
  EnvoyGatewayReleaseView,
  type ExtensionApi,
} from '../../../resources/views/envoy-gateway-release.ts';
import type { ResourceView } from '../../../resources/views/resource.ts';
import { merge } from '../../../util/json-edit.ts';
import type { ComposedResource, RenderedComponent } from '../install/rendered.ts';
import type { Stack } from '../stack.ts';

/** `Refused` if the user's own values switch it off. A controller that someone else installs is taken to have it `On`. */
export type ApiState = 'On' | 'Waiting' | 'Refused';

function releaseIn(components: readonly RenderedComponent[]): ComposedResource | undefined {
  const controller = components.find(({ name }) => name === KEY.controller);
  return controller?.resources.find(({ resource }) => resource.kind === RELEASE.kind);
}

/** Whether it was this step that switched an API on in a Release, and not the user's values. */
export function hasSwitchedOn(release: ResourceView, api: ExtensionApi): boolean {
  const listed = release.as(EnvoyGatewayReleaseView).podAnnotation(ANNOTATION.extensionApis);
  return listed?.split(',').includes(api) === true;
}

export function withExtensionApis(
  components: readonly RenderedComponent[],
  wanted: readonly ExtensionApi[],
): readonly RenderedComponent[] {
  const release = releaseIn(components);
  const apis = wanted.filter((api) => release && !EnvoyGatewayReleaseView.of(release.resource).refuses(api));
  if (!release || apis.length === 0) return components;
  const values = {
    config: { envoyGateway: { extensionApis: Object.fromEntries(apis.map((api) => [api, true])) } },
    // A running pod sees a new configuration only after a minute or so. This replaces the pod, which Helm waits for.
    deployment: { pod: { annotations: { [ANNOTATION.extensionApis]: apis.join(',') } } },
  };
  const changed = { ...release, resource: merge(release.resource, { spec: { forProvider: { values } } }) };
  return components.map((component) => ({
    ...component,
    resources: component.resources.map((each) => (each === release ? changed : each)),
  }));
}

export function stateOf(
  { call }: Stack,
  components: readonly RenderedComponent[],
  api: ExtensionApi,
): ApiState {
  const release = releaseIn(components);
  if (!release) return 'On';
  if (EnvoyGatewayReleaseView.of(release.resource).refuses(api)) return 'Refused';
  const observed = EnvoyGatewayReleaseView.observed(call, release.key);
  // A Release that may not update yet is Ready whatever values its Helm release has.
  const isDeployed = observed?.isReady && observed.isSynced && observed.may('Update');
  return isDeployed && hasSwitchedOn(observed, api) ? 'On' : 'Waiting';
}
