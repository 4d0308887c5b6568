import { describeTarget } from '../../resources/target.ts';
import { ResourceView } from '../../resources/views/resource.ts';
import { asObject, asObjects, type JsonObject } from '../../util/json.ts';

export const KEY_ANNOTATION = 'crossplane.io/composition-resource-name';

/** Such as `ModelRoute.inference.fn.crossplane.io team-a/llama`. It is the same for every version of a kind. */
export function idOf({ group, kind = '', namespace, name = '' }: ResourceView): string {
  return describeTarget({ group, kind, namespace, name });
}

/** Such as `ModelRoute team-a/llama`. */
export function titleOf(resource: Pick<ResourceView, 'kind' | 'namespace' | 'name'>): string {
  const { kind = '', namespace, name = '' } = resource;
  return describeTarget({ group: '', kind, namespace, name });
}

/** A whole resource, as a file or the control plane has it. */
export class Stored extends ResourceView {
  readonly json = asObject(this.document.get());
  readonly metadata = asObject(this.json.metadata);
  readonly id = idOf(this);
  /** Its key in the XR that composed it. */
  readonly key = this.annotation(KEY_ANNOTATION);
  /** The XR that composed it, with no namespace, as an ownerReference has none. */
  readonly composer = this.key === undefined ? undefined : controllerIn(this.metadata);

  /** A copy with other top-level fields. */
  with(fields: JsonObject): Stored {
    return Stored.of({ ...this.json, ...fields });
  }

  withMetadata(fields: JsonObject): Stored {
    return this.with({ metadata: { ...this.metadata, ...fields } });
  }
}

function controllerIn({ ownerReferences }: JsonObject): ResourceView | undefined {
  const owner = asObjects(ownerReferences).find(({ controller }) => controller === true);
  return owner && ResourceView.of({ ...owner, metadata: { name: owner.name } });
}
