import { json } from 'node:stream/consumers';
import { parseDocuments } from '../../../src/yaml/documents.ts';

const { text, maxBytes }: any = await json(process.stdin);
const parsed = parseDocuments(text, maxBytes);
console.log(JSON.stringify(parsed.ok ? { manifests: parsed.value.length } : { refused: parsed.error }));
