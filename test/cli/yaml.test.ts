import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { tool } from '../../testkit/examples/tools.ts';
import { DIALECT, manifestWith } from '../unit/yaml/dialect.ts';

test.each(DIALECT)('kubectl reads %s as the function does', (text, value) => {
  const args = ['label', '--local', '--filename', '-', 'a=b', '--output', 'json', '--kubeconfig', devNull];
  const output = execFileSync(tool('kubectl', 'kubernetes'), args, {
    input: manifestWith(text),
    encoding: 'utf8',
  });
  expect(JSON.parse(output).spec).toEqual(value);
});
