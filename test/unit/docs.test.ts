import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { generatedFiles } from '../../scripts/generate/files.ts';
import { REASONS } from '../../src/function/reasons.ts';
import { STEPS } from '../../src/steps/registry.ts';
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
