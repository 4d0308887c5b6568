// Reads the code blocks of a page, so that tests can run them. CONTRIBUTING.md describes the marks.
import { readdirSync, readFileSync } from 'node:fs';
import { projectFile } from '../plane/system/tools.ts';

export interface Block {
  /** Its page's path from the project's root. */
  page: string;
  heading: string;
  language: string;
  code: string;
  /** The text of the HTML comment on the line before it. */
  mark: string | undefined;
  /** What the page says that it prints: a `text` block that follows it directly. */
  prints: string | undefined;
}

const HEADING = /^#+ (?<title>[^\n]+)/;
const BLOCK = /^(?: *<!-- (?<mark>[^\n]*) -->\n)? *```(?<language>\w*)\n(?<code>.*?)^ *```$/;
const OUTPUT = /(?:\n\n *```text\n(?<prints>.*?)^ *```$)?/;
const PART = new RegExp(`${HEADING.source}|${BLOCK.source}${OUTPUT.source}`, 'gms');

export function blocksOf(page: string): Block[] {
  const found: Block[] = [];
  let heading = '';
  for (const { groups } of readFileSync(projectFile(page), 'utf8').matchAll(PART)) {
    const { title, mark, language, code, prints } = groups!;
    if (title) heading = title;
    else found.push({ page, heading, language, code, mark, prints });
  }
  return found;
}

/** The blocks that must each say which test runs them, or why none can. A block with no language counts as one of them. */
export function shellBlocks(): Block[] {
  const guides = readdirSync(projectFile('docs/guides')).map((file) => `docs/guides/${file}`);
  return ['README.md', 'docs/tutorial.md', ...guides]
    .flatMap(blocksOf)
    .filter(({ language }) => ['', 'sh', 'bash', 'zsh', 'shell', 'console'].includes(language));
}

/**
 * The lines that the page shows and the output lacks. In a line, `...` stands for any text, an IP address for any other, and
 * spaces for any number of them.
 */
export function missingLines({ prints = '' }: Pick<Block, 'prints'>, output: string): string[] {
  const plain = (text: string) => text.replace(/\d+(\.\d+){3}/g, 'ADDRESS').replace(/ +/g, ' ');
  const patternOf = (line: string) =>
    plain(line)
      .split('...')
      .map((part) => part.trim().replace(/[^\w ]/g, '\\$&'))
      .join('.*');
  return prints.split('\n').filter((line) => !new RegExp(patternOf(line)).test(plain(output)));
}
