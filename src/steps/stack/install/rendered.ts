import { ANNOTATION } from '../../../function/names.ts';
import { RELEASE } from '../../../resources/release.ts';
import { composedName } from '../../../resources/naming.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { merge } from '../../../util/json-edit.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { Unavailable } from '../components/config-map.ts';
import type { Stack } from '../stack.ts';

export interface ComposedResource {
  readonly key: string;
  readonly resource: JsonObject;
}

/** An enabled component, as the resources that install it. A provider config counts as a component from here on. */
export interface RenderedComponent {
  readonly name: string;
  readonly required: boolean;
  readonly dependsOn: readonly string[];
  /**
   * A chart has its claim and then its Release. Manifests are in order of key, so that the Usages between them stay the
   * same when a list is reordered.
   */
  readonly resources: readonly ComposedResource[];
  /** Set if its resources cannot be worked out, or are too large. They are then the observed ones, carried forward. */
  readonly unavailable?: Unavailable | undefined;
}

/** Undefined if the component is not a chart. */
export function claimAndRelease({
  resources: [claim, release],
}: RenderedComponent): Record<'claim' | 'release', ComposedResource> | undefined {
  return claim && release?.resource.kind === RELEASE.kind ? { claim, release } : undefined;
}

/** Names a resource, and notes which component this step composed it for. */
export function composedFor(
  { call, namespace, input }: Stack,
  component: string,
  { key, resource }: ComposedResource,
): ComposedResource {
  const metadata = {
    name: ResourceView.of(resource).name ?? composedName(call, key),
    // Crossplane puts the resources of a namespaced XR into its namespace by itself.
    namespace: input.namespace === undefined ? undefined : namespace,
    annotations: { [ANNOTATION.component]: component },
  };
  return { key, resource: merge(resource, { metadata }) };
}
