import { json } from 'node:stream/consumers';
import { parseDocuments } from '../../../src/yaml/documents.ts';

const { text }: any = await json(process.stdin);
const parsed = parseDocuments(text);
console.log(JSON.stringify(parsed.ok ? { manifests: parsed.value.length } : { problem: parsed.error }));
