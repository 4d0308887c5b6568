import { asObject, asObjects, asText, dig, isObject, type JsonObject } from '../../util/json.ts';
import { ResourceView } from './resource.ts';

export const EXTENSIONS_GROUP = 'apiextensions.crossplane.io';

export interface PipelineStep {
  readonly name: string;
  readonly functionName: string;
  readonly input: JsonObject | undefined;
}

/** Crossplane's Composition. */
export class CompositionView extends ResourceView {
  /** The type of XR that it is for. */
  get compositeType(): ResourceView {
    return ResourceView.of(asObject(this.document.get('spec', 'compositeTypeRef')));
  }

  get pipeline(): PipelineStep[] {
    return asObjects(this.document.get('spec', 'pipeline')).map(({ step, functionRef, input }) => ({
      name: asText(step) ?? '',
      functionName: asText(asObject(functionRef).name) ?? '',
      input: isObject(input) ? input : undefined,
    }));
  }
}

/** Crossplane's CompositeResourceDefinition. */
export class XrdView extends ResourceView {
  defines({ group, kind }: ResourceView): boolean {
    return this.text('spec', 'group') === group && this.text('spec', 'names', 'kind') === kind;
  }

  /** The type of XR that a claim is made for, if it is a claim of this XRD's. */
  typeClaimedBy({ apiVersion, group, kind }: ResourceView): ResourceView | undefined {
    const isClaim = this.text('spec', 'group') === group && this.text('spec', 'claimNames', 'kind') === kind;
    return isClaim ? ResourceView.of({ apiVersion, kind: this.text('spec', 'names', 'kind') }) : undefined;
  }

  get isNamespaced(): boolean {
    const byDefault = this.apiVersion === `${EXTENSIONS_GROUP}/v1` ? 'LegacyCluster' : 'Namespaced';
    return (this.text('spec', 'scope') ?? byDefault) === 'Namespaced';
  }

  get defaultComposition(): string | undefined {
    return this.text('spec', 'defaultCompositionRef', 'name');
  }

  get enforcedComposition(): string | undefined {
    return this.text('spec', 'enforcedCompositionRef', 'name');
  }

  /** The OpenAPI schema of this XR's version. */
  schemaOf({ group, apiVersion }: ResourceView): JsonObject {
    const versions = asObjects(this.document.get('spec', 'versions'));
    const version = versions.find(({ name }) => `${group}/${asText(name) ?? ''}` === apiVersion);
    return asObject(dig(version, ['schema', 'openAPIV3Schema']));
  }
}
