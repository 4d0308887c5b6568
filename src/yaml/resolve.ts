import { isAlias, isScalar, isSeq, type Alias, type ParsedNode, type YAMLMap } from 'yaml';
import { LIMITS } from '../util/limits.ts';
import { TextProblem } from '../util/text-problem.ts';
import { isList, isObject, type Json, type JsonObject } from '../util/json.ts';
import { PROBLEMS } from './problems.ts';
import { resolveScalar } from './scalar.ts';
import { parseNodes } from './syntax.ts';
import type { TokenCounter } from './tokens.ts';

/** The value of one document, and where in the text it starts. */
export interface Located {
  readonly offset: number;
  readonly value: Json;
}

/** A value that aliases may refer to, and what each such alias counts for against the limits. */
interface Anchor {
  readonly value: Json;
  /** The aliases inside it. */
  readonly aliases: number;
  /** Its characters, with those aliases written out. */
  readonly size: number;
  /** How deeply its maps and lists nest. */
  readonly height: number;
}

/** The documents of a YAML text, as kubectl reads them. Throws a TextProblem. */
export function readYaml(text: string, counter: TokenCounter): Located[] {
  const resolver = new Resolver(counter);
  return parseNodes(text, counter).map((root) => ({
    offset: root?.range[0] ?? 0,
    value: resolver.document(root),
  }));
}

/** Turns nodes into JSON. An alias shares its anchor's value, and counts as if it were a copy. */
class Resolver {
  /** An anchor is 'open' while its own content is being read. */
  readonly #anchors = new Map<string, Anchor | 'open'>();
  #aliases = 0;
  #expansion = 0;
  #deepest = 0;
  readonly #counter: TokenCounter;

  constructor(counter: TokenCounter) {
    this.#counter = counter;
  }

  document(root: ParsedNode | null): Json {
    this.#anchors.clear();
    this.#aliases = 0;
    return this.#node(root, 0);
  }

  #node(node: ParsedNode | null, depth: number): Json {
    if (node === null) return null;
    if (isAlias(node)) return this.#alias(node, depth);
    if (node.anchor === undefined) return this.#content(node, depth);

    const [aliases, expansion, deepest] = [this.#aliases, this.#expansion, this.#deepest];
    this.#anchors.set(node.anchor, 'open');
    this.#deepest = depth;
    const value = this.#content(node, depth);
    this.#anchors.set(node.anchor, {
      value,
      aliases: this.#aliases - aliases,
      size: node.range[1] - node.range[0] + this.#expansion - expansion,
      height: this.#deepest - depth,
    });
    this.#deepest = Math.max(this.#deepest, deepest);
    return value;
  }

  #alias({ source, range: [offset] }: Alias.Parsed, depth: number): Json {
    const anchor = this.#anchors.get(source);
    if (anchor === undefined) throw new TextProblem(offset, PROBLEMS.unknownAlias);
    if (anchor === 'open') throw new TextProblem(offset, PROBLEMS.cyclicAlias);
    this.#aliases += 1 + anchor.aliases;
    this.#expansion += anchor.size;
    if (this.#aliases > LIMITS.yamlAliases) throw new TextProblem(offset, PROBLEMS.tooManyAliases);
    if (this.#expansion > LIMITS.manifestBytes) throw new TextProblem(offset, PROBLEMS.tooExpanded);
    this.#reach(depth + anchor.height, offset);
    return anchor.value;
  }

  #content(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): Json {
    if (isScalar(node)) return resolveScalar(node);
    this.#reach(depth + 1, node.range[0]);
    return isSeq(node) ? node.items.map((item) => this.#node(item, depth + 1)) : this.#map(node, depth + 1);
  }

  #map(map: YAMLMap.Parsed, depth: number): JsonObject {
    const fields = new Map<string, Json | undefined>();
    const written = new Set<string>();
    for (const { key, value } of map.items) {
      const name = this.#node(key, depth);
      const content = this.#node(value, depth);
      if (name === '<<' && isScalar(key) && key.type === 'PLAIN') {
        // In kubectl, the first map of a merge wins over later ones, and over the keys written above `<<`.
        for (const merged of isList(content) ? content.toReversed() : [content]) {
          if (!isObject(merged)) throw new TextProblem(key.range[0], PROBLEMS.badMerge);
          const entries = Object.entries(merged);
          // Nested merges copy the same fields at each level, so each copied field counts as a token.
          this.#counter.add(entries.length, key.range[0]);
          for (const entry of entries) fields.set(...entry);
        }
        continue;
      }
      if (typeof name === 'object') throw new TextProblem(key.range[0], PROBLEMS.badKey);
      if (written.has(String(name))) throw new TextProblem(key.range[0], PROBLEMS.duplicateKey);
      written.add(String(name));
      fields.set(String(name), content);
    }
    return Object.fromEntries(fields);
  }

  #reach(depth: number, offset: number): void {
    if (depth > LIMITS.manifestDepth) throw new TextProblem(offset, PROBLEMS.tooDeep);
    this.#deepest = Math.max(this.#deepest, depth);
  }
}
