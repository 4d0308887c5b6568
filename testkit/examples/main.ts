// npm run render -- EXAMPLE|FOLDER [flags of crossplane render]
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { exampleFile, EXAMPLES } from './examples.ts';
import { startRenderer } from './render.ts';

const [folder = '', ...flags] = process.argv.slice(2);
// npm runs a script in the project's root, and INIT_CWD is where the user is.
const example = EXAMPLES.includes(folder) ? folder : resolve(process.env.INIT_CWD ?? '', folder);

try {
  if (!existsSync(exampleFile(example, 'xr.yaml')))
    throw new Error(`Name a folder that has an xr.yaml, or one of these examples: ${EXAMPLES.join(', ')}.`);
  const renderer = await startRenderer();
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => undefined);
  process.stdout.write(await renderer.render(example, flags).finally(renderer.stop));
} catch (error: any) {
  console.error(error.stderr || error.message);
  process.exitCode = 1;
}
