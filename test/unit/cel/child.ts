import { json } from 'node:stream/consumers';
import { compileQuery } from '../../../src/cel/query.ts';

const { queries, object }: any = await json(process.stdin);
const results = queries.map((query: string) => {
  const compiled = compileQuery(query);
  if (!compiled.ok) return { problem: compiled.error };
  const { holds, error, noVerdict } = compiled.value.evaluate(object);
  return { holds, error, noVerdict };
});
console.log(JSON.stringify(results));
