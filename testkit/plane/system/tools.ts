import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Where tools/install.sh puts things.
const cache =
  process.env.SERVING_STACK_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'function-serving-stack');

export const cacheFile = (path: string) => join(cache, path);
export const binary = (name: string) => join(cache, 'bin', name);
export const moduleFile = (module: string, path: string) => join(cache, 'modules', module, path);
export const projectFile = (path: string) =>
  isAbsolute(path) ? path : fileURLToPath(new URL(`../../../${path}`, import.meta.url));
