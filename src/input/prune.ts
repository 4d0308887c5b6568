import { LIMITS } from '../util/limits.ts';
import { isList, isObject, type Json, setField } from '../util/json.ts';
import type { OpenApi } from '../api/openapi.ts';
import { type Problem, problem } from './problem.ts';

type Path = readonly PropertyKey[];

export interface UnknownField {
  readonly at: Path;
  readonly name: string;
  readonly known: readonly string[];
}

export interface Pruned {
  readonly pruned: Json;
  readonly unknown: readonly UnknownField[];
  /** Maps and lists that are too long to be worth checking an entry at a time. */
  readonly oversized: readonly Problem[];
}

const TOO_MANY = `has more than the limit of ${LIMITS.entries} entries (entries); remove some`;
const TOO_MANY_IN_ALL = `its maps and lists together have more than the limit of ${LIMITS.totalEntries} entries (totalEntries); remove some`;

/** Drops unknown fields and nulls, as an API server would: YAML reads a key with nothing after it as null. */
export function prune(schema: OpenApi, root: Json, rootPath: Path): Pruned {
  const unknown: UnknownField[] = [];
  const oversized: Problem[] = [];
  let total = 0;

  function fits({ length }: readonly unknown[], at: Path): boolean {
    if (length > LIMITS.entries) oversized.push(problem(at, TOO_MANY));
    else total += length;
    return length <= LIMITS.entries && total <= LIMITS.totalEntries;
  }

  function visit({ items, properties, additionalProperties }: OpenApi, value: Json, at: Path): Json {
    if (items && isList(value))
      return fits(value, at) ? value.map((item, index) => visit(items, item, [...at, index])) : [];
    if (!isObject(value) || !(properties ?? additionalProperties)) return value;
    const names = Object.keys(value);
    const kept = {};
    let known: string[] | undefined;
    for (const name of fits(names, at) ? names : []) {
      const field = value[name];
      const child = properties && Object.hasOwn(properties, name) ? properties[name] : additionalProperties;
      if (!child) unknown.push({ at, name, known: (known ??= Object.keys(properties ?? {})) });
      else if (field !== null && field !== undefined)
        setField(kept, name, visit(child, field, [...at, name]));
    }
    return kept;
  }

  const pruned = visit(schema, root, rootPath);
  // What was found before the total was passed depends on the order of the fields, and a message must not.
  return total > LIMITS.totalEntries
    ? { pruned, unknown: [], oversized: [problem(rootPath, TOO_MANY_IN_ALL)] }
    : { pruned, unknown, oversized };
}
