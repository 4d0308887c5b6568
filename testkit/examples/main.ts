// npm run render -- EXAMPLE [flags of crossplane render]
import { basename } from 'node:path';
import { EXAMPLES } from './examples.ts';
import { startRenderer } from './render.ts';

const [folder = '', ...flags] = process.argv.slice(2);
const example = basename(folder);

try {
  if (!EXAMPLES.includes(example)) throw new Error(`Name one of these examples: ${EXAMPLES.join(', ')}.`);
  const renderer = await startRenderer();
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => undefined);
  process.stdout.write(await renderer.render(example, flags).finally(renderer.stop));
} catch (error: any) {
  console.error(error.stderr || error.message);
  process.exitCode = 1;
}
