// In kubectl, what `<<` merges replaces the keys that are written above it. The yaml package would keep those keys.
import { isScalar, type ParsedNode } from 'yaml';
import { toJS } from 'yaml/util';
import { isList, isObject, type Json } from '../util/json.ts';
import { TextProblem } from '../util/text-problem.ts';
import { PROBLEMS } from './problems.ts';
import { TAG } from './schema.ts';
import type { TokenCounter } from './tokens.ts';

const valueOf: (...args: Parameters<typeof toJS>) => Json = toJS;

export function isMergeKey(key: ParsedNode): boolean {
  if (!isScalar(key) || key.value !== '<<') return false;
  return key.tag === undefined ? key.type === 'PLAIN' : key.tag === `${TAG}merge`;
}

/** The package's hook for adding a key to its map. Of several merged maps, the first wins. */
export function mergeAsKubectl({ range }: ParsedNode, counter: TokenCounter): ParsedNode['addToJSMap'] {
  return (context, map, node) => {
    const value = valueOf(node, null, context);
    for (const merged of isList(value) ? value.toReversed() : [value]) {
      if (!isObject(merged)) throw new TextProblem(range[0], PROBLEMS.badMerge);
      // Nested merges copy the same fields at each level, so each copied field counts as a token.
      counter.add(Object.keys(merged).length, range[0]);
      Object.defineProperties(map, Object.getOwnPropertyDescriptors(merged));
    }
  };
}
