import { CONDITION_TYPES } from '../../function/reasons.ts';
import { asObject, asObjects, asText, type JsonObject } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

/** The fields that Crossplane adds to every XR's spec. */
export class CompositeView extends ResourceView {
  get compositionName(): string | undefined {
    return asText(asObject(this.#fields.compositionRef).name);
  }

  /** The labels of its compositionSelector, if it has one. */
  get compositionLabels(): JsonObject | undefined {
    const selector = this.#fields.compositionSelector;
    return selector ? asObject(asObject(selector).matchLabels) : undefined;
  }

  /** The claim that it was made for, in Crossplane v1's way. */
  get claim(): ResourceView | undefined {
    const { apiVersion, kind, name, namespace } = asObject(this.#fields.claimRef);
    return kind === undefined
      ? undefined
      : ResourceView.of({ apiVersion, kind, metadata: { name, namespace } });
  }

  /** What it has composed. */
  get resourceRefs(): ResourceView[] {
    return asObjects(this.#fields.resourceRefs).map(({ apiVersion, kind, name, namespace }) =>
      ResourceView.of({ apiVersion, kind, metadata: { name, namespace: namespace ?? this.namespace } }),
    );
  }

  /** Whether a step has set one of these conditions. A restored XR has none until it has ended its wait. */
  hasVerdict(types: readonly string[] = CONDITION_TYPES): boolean {
    return this.conditions.some(
      ({ type = '', status, reason }) =>
        types.includes(type) && status !== undefined && reason !== 'Restoring',
    );
  }

  /** An XR of Crossplane v1 has them at the top of its spec. */
  get #fields(): JsonObject {
    return asObject(this.spec?.crossplane ?? this.spec);
  }
}
