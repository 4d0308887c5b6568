// Which resources are XRs that this function composes, and which Composition each one gets.
import { INPUT_GROUP } from '../../function/names.ts';
import { suggest } from '../../input/problem.ts';
import { CompositeView } from '../../resources/views/composite.ts';
import { CompositionView, type PipelineStep, XrdView } from '../../resources/views/composition.ts';
import { ResourceView } from '../../resources/views/resource.ts';
import { failed, ok, type Result } from '../../util/result.ts';
import type { Given } from './files.ts';

export interface Composition {
  readonly name: string;
  readonly compositeType: ResourceView;
  readonly pipeline: readonly PipelineStep[];
  readonly given: Given;
}

/** A Function is named after its repository, so the name may have a prefix. */
export function isOurStep({ functionName, input = {} }: PipelineStep): boolean {
  return ResourceView.of(input).group === INPUT_GROUP || functionName.endsWith('function-serving-stack');
}

export class Compositions {
  readonly all: readonly Composition[];
  readonly #xrds: readonly XrdView[];

  constructor(configuration: readonly Given[]) {
    this.#xrds = configuration.map(({ resource }) => resource.as(XrdView));
    this.all = configuration
      .filter(({ resource }) => resource.kind === 'Composition')
      .map((given) => {
        const { name = '', compositeType, pipeline } = given.resource.as(CompositionView);
        return { name, compositeType, pipeline, given };
      });
  }

  xrdOf(xr: ResourceView): XrdView | undefined {
    return this.#xrds.find((xrd) => xrd.defines(xr));
  }

  /** The type of our XR that a resource is a claim for, as far as the XRDs tell. */
  typeClaimedBy(resource: ResourceView): ResourceView | undefined {
    return this.#xrds.flatMap((xrd) => xrd.typeClaimedBy(resource) ?? []).find((type) => this.isXr(type));
  }

  /** Whether some Composition for its kind has a step of this function. */
  isXr(resource: ResourceView): boolean {
    return this.#forKindOf(resource).some(({ pipeline }) => pipeline.some(isOurStep));
  }

  /** Chooses as Crossplane does. Where that would pick one of several, `live` shows which it has picked. */
  select(resource: ResourceView, live: ResourceView | undefined): Result<Composition> {
    const { compositionName, compositionLabels } = resource.as(CompositeView);
    const xrd = this.xrdOf(resource);
    const candidates = this.#forKindOf(resource);
    const names = candidates.map((each) => each.name);
    const matching = candidates.filter(({ given }) =>
      Object.entries(compositionLabels ?? {}).every(([key, value]) => given.resource.label(key) === value),
    );
    const name =
      xrd?.enforcedComposition ??
      compositionName ??
      (compositionLabels ? undefined : xrd?.defaultComposition) ??
      live?.as(CompositeView).compositionName ??
      (matching.length === 1 ? matching[0]?.name : undefined);

    const field = 'spec.crossplane.compositionRef.name';
    if (name === undefined)
      return failed(`${field}: is required, as ${matching.length} Compositions fit; ${suggest('', names)}`);
    const chosen = candidates.find((each) => each.name === name);
    return chosen
      ? ok(chosen)
      : failed(
          `${field}: no file has a Composition ${name} for this kind; give it, or ${suggest(name, names)}`,
        );
  }

  #forKindOf({ group, kind }: ResourceView): Composition[] {
    return this.all.filter(
      ({ compositeType }) => compositeType.kind === kind && compositeType.group === group,
    );
  }
}
