// `plan` cannot run another function. So it takes such a step to be at rest, and to ask again for what it has composed.
// Crossplane does not record which step composed a resource, so that is taken to be all that is not this function's.
import type { DesiredSoFar } from '../../function/call.ts';
import { ANNOTATION, INPUT_GROUP, observerKey } from '../../function/names.ts';
import type { PipelineStep } from '../../resources/views/composition.ts';
import { STEPS } from '../../steps/registry.ts';
import { documentOf } from '../../util/document.ts';
import { without } from '../../util/json-edit.ts';
import { asList, asText } from '../../util/json.ts';
import { isOurStep } from './compositions.ts';
import type { Stored } from './stored.ts';

/** Whether it is a step of another function, and one that may compose something. */
export function composesUnseen(step: PipelineStep): boolean {
  return !isOurStep(step) && !step.functionName.endsWith('function-auto-ready');
}

/** Whether it is certain that this function composed it. Gate annotates the resources of others, but not like this. */
export function isMarkedOurs(resource: Stored): boolean {
  return (
    resource.annotation(ANNOTATION.component) !== undefined ||
    Object.keys(resource.labels).some((label) => label.startsWith(`${INPUT_GROUP}/`))
  );
}

/** The desired resources that the steps of other functions hand to ours. */
export function standIns(
  pipeline: readonly PipelineStep[],
  observed: ReadonlyMap<string, Stored>,
): Map<string, DesiredSoFar> {
  const inputs = pipeline.filter(isOurStep).map(({ input = {} }) => input);
  const mayBeOurs = (key: string, resource: Stored): boolean =>
    isMarkedOurs(resource) ||
    key.endsWith(observerKey('')) ||
    inputs.some(({ kind }) => STEPS.get(asText(kind) ?? '')?.ownsKey(key));

  // What a stack waits for would come in the end, even if it is not there yet.
  const awaited = inputs.flatMap(({ dependsOn }) => asList(dependsOn)).flatMap((key) => asText(key) ?? []);
  const theirs = [...observed].filter(([key, resource]) => !mayBeOurs(key, resource)).map(([key]) => key);
  return new Map(
    [...awaited, ...theirs].map((key) => [
      key,
      { document: documentOf(without(observed.get(key)?.json ?? {}, 'status')), ready: true },
    ]),
  );
}
