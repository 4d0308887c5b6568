// A step's settings come in layers: the Input's `defaults`, and over those each place in the XR that `specFrom` names.
import type * as z from 'zod';
import { specFrom } from '../api/inputs.ts';
import type { Call } from '../function/call.ts';
import type { FieldPath } from '../util/field-path.ts';
import { merge } from '../util/json-edit.ts';
import { asObject, asText, dig, isObject, type Json, type JsonObject } from '../util/json.ts';
import { LIMITS } from '../util/limits.ts';
import { failed, ok } from '../util/result.ts';
import { parseInput, parseSpec } from './parse.ts';
import { MAX_PROBLEMS, type Parsed, type Problem, problem, problemsOf } from './problem.ts';

/** A step's Input and its XR's spec, parsed. */
export interface Settings<Input, Spec> {
  readonly input: Input;
  /** The XR's fields over the Input's defaults. */
  readonly spec: Spec;
  /** Whether part of the spec comes from the XR's status, and so may not be there yet. */
  readonly mayComeLate: boolean;
  /**
   * The text that the XR itself gives a field, leaving the defaults aside. The difference matters for names: what is
   * installed wins over a new default, but an XR that states another name is refused.
   */
  readonly stated: (field: FieldPath) => string | undefined;
  /** Where the user wrote a field of the spec, for a message. */
  pathOf(...field: readonly string[]): FieldPath;
}

export interface Layer {
  readonly at: FieldPath;
  readonly value: Json;
}

/** For a spec that has fields which exclude each other. */
export interface LayerRules {
  /** A layer below, without the fields that this one's exclude. A layer has no other way to unset a field. */
  visibleUnder(layer: Json, below: JsonObject): JsonObject;
  check(layer: Layer): Problem[];
  /** Refuses what would cost too much to parse. */
  checkCost?(input: Json | undefined, xrLayers: readonly Layer[]): Problem[];
}

const NO_RULES: LayerRules = { visibleUnder: (_, below) => below, check: () => [] };

/** Parses a step's Input and its XR's spec, and reports the problems of both at once. */
export function readSettings<I, S>(
  call: Call,
  inputSchema: z.ZodType<I>,
  specSchema: z.ZodType<S>,
  rules = NO_RULES,
): Parsed<Settings<I, S>> {
  const rawInput = call.input.get();
  const paths = specFrom.safeParse(dig(rawInput, ['specFrom']) ?? undefined);

  const sources = paths.success ? (paths.data ?? [['spec']]) : [];
  const xrLayers = sources.map((at) => ({ at, value: layerAt(call, at) }));
  const excess = rules.checkCost?.(rawInput, xrLayers) ?? [];
  if (excess.length > 0) return failed(excess);

  const input = parseInput(inputSchema, rawInput);
  if (!paths.success || problemsOf(input).length > MAX_PROBLEMS) return failed(problemsOf(input));
  const defaults = { at: ['input', 'defaults'], value: asObject(dig(rawInput, ['defaults'])) };
  const layers = input.ok ? [defaults, ...xrLayers] : xrLayers;
  const at = sources[0] ?? ['spec'];
  const spec = parseSpec(specSchema, flatten(layers, rules), at);

  const problems = [
    ...problemsOf(input),
    ...layers.flatMap((layer) =>
      isObject(layer.value) ? rules.check(layer) : problem(layer.at, 'must be a map'),
    ),
    ...(spec.ok ? [] : locate(spec.error, xrLayers, specSchema)),
  ];
  if (!input.ok || !spec.ok || problems.length > 0) return failed(problems);

  const stated = flatten(xrLayers, rules);
  return ok({
    input: input.value,
    spec: spec.value,
    mayComeLate: sources.some(([root]) => root === 'status'),
    stated: (field) => asText(dig(stated, field)),
    pathOf: (...field) => [
      ...(layers.findLast(({ value }) => dig(value, field) !== undefined)?.at ?? at),
      ...field,
    ],
  });
}

/** The status that an earlier step wants is newer than the observed one, so it is read first. */
function layerAt(call: Call, at: FieldPath): Json {
  const desired = at[0] === 'status' ? call.desired.composite.document.get(...at) : undefined;
  return desired ?? call.composite.get(...at) ?? {};
}

function flatten(layers: readonly Layer[], rules: LayerRules): JsonObject {
  // One merge for all, as each merge copies the maps that its layers share.
  const visible = layers.map(({ value }, index) =>
    layers.slice(index + 1).reduce((rest, above) => rules.visibleUnder(above.value, rest), asObject(value)),
  );
  return merge(...visible);
}

/**
 * The problems of the merged spec all carry the first layer's path. This parses each layer alone, to name the one that
 * really holds each mistake. A missing field counts only if the merged spec lacks it too.
 */
function locate(merged: readonly Problem[], layers: readonly Layer[], schema: z.ZodType): readonly Problem[] {
  const own: Problem[] = [];
  for (const { at, value } of layers) {
    if (own.length > LIMITS.entries) break;
    for (const each of problemsOf(parseSpec(schema, value, at))) own.push(each);
  }
  const located = own.filter(({ missing }) => !missing);
  return located.length > 0 ? [...located, ...merged.filter(({ missing }) => missing)] : merged;
}
