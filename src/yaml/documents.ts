// Manifests from YAML or JSON text, read as kubectl reads them. Errors are one line, and never quote the text.
import { LIMITS } from '../util/limits.ts';
import { memoize } from '../util/memo.ts';
import { failed, ok, type Result } from '../util/result.ts';
import { memoryOf, NO_SIZE, sizeOf, type Size } from '../util/size.ts';
import { TextProblem, catchTextProblem } from '../util/text-problem.ts';
import { asList, asText, isList, isObject, type Json, type JsonObject } from '../util/json.ts';
import { readJson } from './json.ts';
import { readYaml } from './parse.ts';
import { PROBLEMS } from './problems.ts';
import { TokenCounter } from './tokens.ts';

/** The manifests of a text, and what they cost. The size is that after aliases are expanded, or 0 on an error. */
export interface Weighed extends Size {
  /** Frozen, because every caller shares them. */
  readonly manifests: Result<readonly JsonObject[]>;
  /** The YAML tokens that it takes to parse the text, even if this result came from the cache. */
  readonly tokens: number;
}

export interface NumberedManifest {
  readonly manifest: JsonObject;
  /** Which document of the text holds it, from 1. Empty documents count, and a List is one document. */
  readonly document: number;
}

/** No real `apiVersion` and `kind` are longer together. */
const MAX_TYPE_LENGTH = 400;

// Parsing holds up every other call, so the result is cached, even if it is an error.
const weighOnce = memoize(
  weigh,
  { entries: 2 * LIMITS.stackManifests, bytes: LIMITS.manifestCacheBytes },
  // An entry holds the text and a copy with plain line ends, at up to two bytes a character.
  (text, size) => 4 * text.length + memoryOf(size),
);

/** The manifests in a text, with the items of each List in its place. */
export function parseDocuments(text: string): Result<readonly JsonObject[]> {
  return weighDocuments(text).manifests;
}

/** Like `parseDocuments`, for a caller that limits several texts together. */
export function weighDocuments(text: string): Weighed {
  if (Buffer.byteLength(text) <= LIMITS.manifestBytes) return weighOnce(text);
  return { manifests: failed(PROBLEMS.tooLarge), tokens: 0, ...NO_SIZE };
}

/** For the command line, where no other call waits: there is no cache, and only the memory that it takes is limited. */
export function numberDocuments(text: string): Result<NumberedManifest[]> {
  const scale = Math.ceil(LIMITS.requestBytes / LIMITS.manifestBytes);
  return parse(text, new TokenCounter(scale * LIMITS.yamlTokens, 'part'));
}

function weigh(text: string): Weighed {
  const counter = new TokenCounter(LIMITS.yamlTokens);
  const parsed = parse(text, counter);
  if (!parsed.ok) return { manifests: parsed, tokens: counter.count, ...NO_SIZE };
  const manifests = parsed.value.map(({ manifest }) => manifest);
  freeze(manifests);
  return { manifests: ok(manifests), tokens: counter.count, ...sizeOf(manifests) };
}

function parse(saved: string, counter: TokenCounter): Result<NumberedManifest[]> {
  // Files that were joined with `cat` keep a BOM each.
  const text = saved.replace(/\r\n?/g, '\n').replace(/^\uFEFF+/gm, '');
  return catchTextProblem(text, () => {
    const found: NumberedManifest[] = [];
    for (const [index, { value, offset }] of (readJson(text) ?? readYaml(text, counter)).entries())
      forEachManifest(value, offset, (manifest) => found.push({ manifest, document: index + 1 }));
    return found;
  });
}

/** Visits the manifests in one document, which may be a manifest, a List, an array or empty. */
function forEachManifest(
  value: Json,
  offset: number,
  visit: (manifest: JsonObject) => void,
  itemType?: JsonObject,
): void {
  if (value === null) return;
  if (isList(value)) {
    for (const item of value) forEachManifest(item, offset, visit, itemType);
    return;
  }
  if (!isObject(value)) throw new TextProblem(offset, PROBLEMS.notManifest);
  const kind = asText(value.kind) ?? '';
  const hasItems =
    isList(value.items) || value.items === null || (kind === 'List' && value.items === undefined);
  if (kind.endsWith('List') && hasItems) {
    const type = kind === 'List' ? itemType : typeOfItems(asText(value.apiVersion), kind);
    forEachManifest(asList(value.items), offset, visit, type);
  } else visit(itemType && value.kind === undefined ? { ...itemType, ...value } : value);
}

/** The API server leaves the type off the items of a list such as SecretList, so each gets a copy of it. */
function typeOfItems(apiVersion: string | undefined, listKind: string): JsonObject | undefined {
  if ((apiVersion ?? '').length + listKind.length > MAX_TYPE_LENGTH) return undefined;
  return { apiVersion, kind: listKind.slice(0, -'List'.length) };
}

function freeze(value: Json | undefined): void {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return;
  Object.freeze(value);
  for (const child of isList(value) ? value : Object.values(value)) freeze(child);
}
