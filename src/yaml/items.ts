// kubectl prints a whole fleet as one List, and the parser's tree takes about a hundred times the memory of its text.
// So a long List's items are taken out of the tree as they are finished.
import type { CST, Parser } from 'yaml';

const BATCH = 16;
/** The parser still edits the item that it is in, and gives comments to the one before. */
const UNFINISHED = 2;

/** If the parser is in a long block list under a document's `items`, moves finished items into a document of their own. */
export function takeFinishedItems({ stack }: Parser): CST.Document | undefined {
  const [document, map, list] = stack;
  if (list?.type !== 'block-seq' || list.items.length < BATCH + UNFINISHED) return undefined;
  if (document?.type !== 'document' || map?.type !== 'block-map') return undefined;
  const { key, sep } = map.items.at(-1) ?? {};
  if (key?.type !== 'scalar' || key.source !== 'items' || !sep) return undefined;
  const value = { ...list, items: list.items.splice(0, BATCH) };
  return {
    type: 'document',
    offset: document.offset,
    start: [],
    value: { ...map, items: [{ start: [], key, sep, value }] },
  };
}

/** After an anchor or a directive, an item's meaning may depend on the rest of its document. */
export function tiesItemsTogether(lexeme: string): boolean {
  return lexeme.startsWith('&') || lexeme.startsWith('%');
}
