import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { generatedFiles } from '../../scripts/generate/files.ts';
import { REASONS } from '../../src/function/reasons.ts';
import { STEPS } from '../../src/steps/registry.ts';
import { type Block, missingLines, shellBlocks } from '../../testkit/docs/blocks.ts';
import { compositionOf, EXAMPLES } from '../../testkit/examples/examples.ts';

const root = new URL('../..', import.meta.url);
const read = (path: string | URL) => readFileSync(new URL(path, root), 'utf8');
const headingsOf = (path: string | URL) => [...read(path).matchAll(/^#+ (.+)$/gm)].map(([, title]) => title);

test.each([...generatedFiles()])('%s is what `npm run generate` writes', (path, content) => {
  expect(read(path)).toBe(content);
});

test('every reason has a section on the troubleshooting page, and no other has', () => {
  const sections = [...read('docs/troubleshooting.md').matchAll(/^### (\w+)$/gm)].map(([, title]) => title);
  expect(sections.sort()).toEqual(Object.keys(REASONS).sort());
});

test.each(EXAMPLES)('the example %s has its own Composition, or links to the packaged one', (example) => {
  const composition = compositionOf(example);
  if (composition.startsWith('examples/')) expect(read(composition)).toContain('kind: Composition');
  else expect(read(`examples/${example}/README.md`)).toContain(`(../../${composition})`);
});

test('each folder of src/steps is in the registry, and has an example', () => {
  const folders = readdirSync(new URL('src/steps', root)).filter((name) => !name.endsWith('.ts'));
  expect([...STEPS.keys()].map((kind) => kind.toLowerCase()).sort()).toEqual(
    folders.map((name) => name.replace('-', '')).sort(),
  );
  const compositions = EXAMPLES.map((example) => read(compositionOf(example))).join();
  expect([...STEPS.keys()].filter((kind) => !compositions.includes(`kind: ${kind}\n`))).toEqual([]);
});

const pages = ['docs', 'examples', 'testkit'].flatMap((folder) =>
  readdirSync(new URL(folder, root), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => `${folder}/${file}`),
);

test('every link between pages leads somewhere', () => {
  const anchor = (title: string) =>
    `#${title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-')}`;
  const links = ['README.md', 'CONTRIBUTING.md', ...pages].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(
      ([, link]) => new URL(link, new URL(page, root)),
    ),
  );
  const broken = links.filter(
    (url) => !existsSync(url) || (url.hash && !headingsOf(url).map(anchor).includes(url.hash)),
  );
  expect(links.length).toBeGreaterThan(0);
  expect(broken.map(String)).toEqual([]);
});

/** Whether a file runs a block. A test names its page or its section, and CI's script holds each of its npm commands. */
function runs(file: string, { page, heading, code }: Block): boolean {
  const source = read(file);
  const name = page.replace(/^docs\//, '');
  if (file !== '.ci/run')
    return (
      file.startsWith('test/') && [name, `${name}#${heading}`].some((each) => source.includes(`'${each}'`))
    );
  const inCi = source.replace(/^ *suite /gm, 'check npm run ');
  return code
    .replace(/#.*/g, '')
    .trim()
    .split(/&&|\n/)
    .map((command) => command.trim().replace(/^npm test$/, 'npm run test'))
    .every((command) => inCi.split(/[;\n]/).some((line) => line.endsWith(`check ${command}`)));
}

test.each(shellBlocks())('the shell block under "$heading" in $page is run, or says why not', (block) => {
  const { mark = '' } = block;
  expect(mark).toMatch(/^(run by: \S+|not run: (\S+ ){4,}\S+)$/);
  const files = mark.match(/(test|\.ci)\/\S*\w/g) ?? [];
  expect(files.filter((file) => !existsSync(new URL(file, root)))).toEqual([]);
  if (mark.startsWith('run by: '))
    expect([mark, runs(mark.slice('run by: '.length), block)]).toEqual([mark, true]);
});

test('what a page shows is compared with the output, but for addresses, spaces and gaps', () => {
  const prints = 'east  203.0.113.10  True ...\n[{"version":"v1.9.1"}]\nwest ... True\n';
  expect(
    missingLines({ prints }, 'east 10.1.2.3    True 5s\nwest False\nTrue\n[{"version":"v1.931"}]'),
  ).toEqual(['[{"version":"v1.9.1"}]', 'west ... True']);
});

test("no step has the name of another's list, for which the API server would not serve its CRD", () => {
  expect([...STEPS.keys()].filter((kind) => STEPS.has(`${kind}List`))).toEqual([]);
});
