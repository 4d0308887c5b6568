// Checks a parsed document before the yaml package turns it into values. The package's own checks do not suit us. It
// finds duplicate keys in quadratic time, its limit on aliases misses a bomb of empty lists, and it names no line.
import { isAlias, isMap, isPair, isScalar, type Alias, type ParsedNode, type YAMLMap } from 'yaml';
import { LIMITS } from '../util/limits.ts';
import { TextProblem } from '../util/text-problem.ts';
import { isMergeKey, mergeAsKubectl } from './merge.ts';
import { PROBLEMS } from './problems.ts';
import { fitsTag } from './schema.ts';
import type { TokenCounter } from './tokens.ts';

/** One of these serves all the documents of a text. Its methods throw a TextProblem. */
export class Checker {
  readonly #anchors = new Map<string, ParsedNode>();
  readonly #targets = new Map<ParsedNode, ParsedNode>();
  #aliasUses = 0;
  #addedBytes = 0;

  constructor(private readonly counter: TokenCounter) {}

  document(root: ParsedNode | null): void {
    this.#anchors.clear();
    this.#aliasUses = 0;
    this.#node(root, 0);
  }

  /** `via` is the alias that led here, if this node is being counted again as a copy. */
  #node(node: ParsedNode | null, depth: number, via?: Alias.Parsed): void {
    if (node?.anchor !== undefined && !via) this.#anchors.set(node.anchor, node);
    if (isAlias(node)) this.#alias(node, depth, via ?? node);
    else if (isScalar(node)) refuseIf(!fitsTag(node), node, PROBLEMS.badTag);
    else if (node) {
      refuseIf(depth >= LIMITS.manifestDepth, via ?? node, PROBLEMS.tooDeep);
      for (const item of node.items) {
        if (isPair(item)) this.#node(item.key, depth + 1, via);
        this.#node(isPair(item) ? item.value : item, depth + 1, via);
      }
      if (isMap(node) && !via) this.#keys(node);
    }
  }

  #alias(alias: Alias.Parsed, depth: number, via: Alias.Parsed): void {
    const target = this.#targets.get(alias) ?? this.#anchors.get(alias.source);
    if (!target) throw new TextProblem(alias.range[0], PROBLEMS.unknownAlias);
    this.#targets.set(alias, target);
    const [start, end] = target.range;
    refuseIf(alias.range[0] < end, alias, PROBLEMS.cyclicAlias);
    refuseIf(++this.#aliasUses > LIMITS.yamlAliases, via, PROBLEMS.tooManyAliases);
    refuseIf((this.#addedBytes += end - start) > LIMITS.manifestBytes, via, PROBLEMS.tooExpanded);
    this.#node(target, depth, via);
  }

  #keys({ items }: YAMLMap.Parsed): void {
    const names = new Set<string>();
    for (const { key } of items) {
      if (isMergeKey(key)) {
        key.addToJSMap = mergeAsKubectl(key, this.counter);
        continue;
      }
      const scalar = isAlias(key) ? this.#targets.get(key) : key;
      if (!isScalar(scalar) || scalar.value === null) throw new TextProblem(key.range[0], PROBLEMS.badKey);
      const name = scalar.toString();
      refuseIf(names.has(name), key, PROBLEMS.duplicateKey);
      names.add(name);
    }
  }
}

function refuseIf(isWrong: boolean, { range }: ParsedNode, problem: string): void {
  if (isWrong) throw new TextProblem(range[0], problem);
}
