import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { topologicalOrder } from '../../src/util/graph.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';

test('no file in src imports itself, however indirectly', () => {
  const files = readdirSync(projectFile('src'), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  const importsOf = (file: string) =>
    [...readFileSync(projectFile(`src/${file}`), 'utf8').matchAll(/ from '(\.[^']+)'/g)].map(([, path]) =>
      join(dirname(file), path),
    );
  const graph = new Map(files.map((file) => [file, importsOf(file)]));
  expect(graph.get('steps/run.ts')).toContain('steps/registry.ts');
  expect(topologicalOrder(graph)).toEqual({ ok: true, value: expect.any(Array) });
});
