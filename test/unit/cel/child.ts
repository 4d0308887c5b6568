import { json } from 'node:stream/consumers';
import { compileQuery } from '../../../src/cel/query.ts';

const { query, object }: any = await json(process.stdin);
const compiled = compileQuery(query);
if (compiled.ok) {
  const { holds, error, tooCostly } = compiled.value.evaluate(object);
  console.log(JSON.stringify({ holds, error, tooCostly }));
} else console.log(JSON.stringify({ refused: compiled.error }));
