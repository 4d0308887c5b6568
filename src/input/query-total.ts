import { asObjects, asText, dig, type Json } from '../util/json.ts';
import { LIMITS } from '../util/limits.ts';
import { type Problem, problem } from './problem.ts';
import type { Layer } from './settings.ts';

/** Looks at the Input's components and the spec's before they are parsed, as parsing compiles each query. */
export function checkQueryTotal(input: Json | undefined, xrLayers: readonly Layer[]): Problem[] {
  const lists = [
    { at: ['input', 'components'], list: dig(input, ['components']) },
    ...xrLayers.map(({ at, value }) => ({
      at: [...at, 'extraComponents'],
      list: dig(value, ['extraComponents']),
    })),
  ];
  const queries = new Set<string>();
  for (const { at, list } of lists) {
    for (const { celQuery } of asObjects(list)) queries.add(asText(celQuery) ?? '');
    const length = [...queries].reduce((sum, query) => sum + Math.min(query.length, LIMITS.queryLength), 0);
    if (length <= LIMITS.stackQueryLength) continue;
    const message = `the components' queries together are longer than the limit of ${LIMITS.stackQueryLength} characters (stackQueryLength); shorten or share some`;
    return [problem(at, message)];
  }
  return [];
}
