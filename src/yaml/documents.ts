import { LIMITS } from '../util/limits.ts';
import { memoize } from '../util/memo.ts';
import { Refusal, reading } from '../util/refusal.ts';
import { failed, type Result } from '../util/result.ts';
import { asList, asText, isList, isObject, type Json, type JsonObject } from '../util/json.ts';
import { Allowance } from './allowance.ts';
import { readJson } from './json.ts';
import { PROBLEMS } from './problems.ts';
import { readYaml } from './resolve.ts';

export interface Weighed {
  readonly manifests: Result<readonly JsonObject[]>;
  /** What it takes to parse the text, whether or not it was remembered. */
  readonly tokens: number;
}

// Parsing blocks every other call, so a text is parsed once, whether or not it is good. No one Stack can
// fill the memo, and so push its own texts out.
const parseOnce = memoize(parse, {
  entries: 2 * LIMITS.stackManifests,
  characters: 2 * LIMITS.stackManifestBytes,
});

/**
 * The manifests in a YAML or JSON text, as kubectl reads them, with Lists flattened. They are frozen,
 * because every caller shares them. The error is one line, and never quotes the text.
 */
export function parseDocuments(
  text: string,
  maxBytes: number = LIMITS.manifestBytes,
): Result<readonly JsonObject[]> {
  return weighDocuments(text, maxBytes).manifests;
}

/** Like `parseDocuments`, for a caller that keeps count over several texts. */
export function weighDocuments(text: string, maxBytes: number = LIMITS.manifestBytes): Weighed {
  if (text.length <= maxBytes && Buffer.byteLength(text) <= maxBytes) {
    // A caller that allows more bytes allows as many more tokens.
    const scale = Math.ceil(maxBytes / LIMITS.manifestBytes);
    return scale > 1 ? parse(text, scale * LIMITS.yamlTokens) : parseOnce(text);
  }
  const name = maxBytes === LIMITS.manifestBytes ? ' (manifestBytes)' : '';
  const message = `the text is larger than the limit of ${maxBytes} bytes${name}; split it`;
  return { manifests: failed(message), tokens: 0 };
}

function parse(saved: string, maxTokens: number = LIMITS.yamlTokens): Weighed {
  // Files that were joined with `cat` keep a BOM each.
  const text = saved.replace(/\r\n?/g, '\n').replace(/^\uFEFF+/gm, '');
  const allowance = new Allowance(maxTokens);
  const manifests = reading(text, () => {
    const found: JsonObject[] = [];
    for (const { value, offset } of readJson(text) ?? readYaml(text, allowance))
      collect(found, value, offset);
    freeze(found);
    return found;
  });
  return { manifests, tokens: allowance.spent };
}

/** Adds to one list, because a copy at each level of nested Lists would take seconds. */
function collect(manifests: JsonObject[], value: Json, offset: number, itemType?: JsonObject): void {
  if (value === null) return;
  if (isList(value)) {
    for (const item of value) collect(manifests, item, offset, itemType);
    return;
  }
  if (!isObject(value)) throw new Refusal(offset, PROBLEMS.notManifest);
  const kind = asText(value.kind) ?? '';
  const hasItems =
    isList(value.items) || value.items === null || (kind === 'List' && value.items === undefined);
  if (kind.endsWith('List') && hasItems) {
    // The API server leaves the type off the items of a typed list.
    const ownType = { apiVersion: value.apiVersion, kind: kind.slice(0, -'List'.length) };
    collect(manifests, asList(value.items), offset, kind === 'List' ? itemType : ownType);
  } else manifests.push(itemType && value.kind === undefined ? { ...itemType, ...value } : value);
}

function freeze(value: Json | undefined): void {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return;
  Object.freeze(value);
  for (const child of isList(value) ? value : Object.values(value)) freeze(child);
}
