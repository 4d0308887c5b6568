// Bundles the function into dist/, which then runs with Node alone.
// Every library is in the bundle. That is why package.json lists them all under devDependencies.
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { thirdPartyNotices } from './notices.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const require = createRequire(import.meta.url);
const folderOf = (name: string): string => dirname(require.resolve(`${name}/package.json`));

/** These read their own .proto files at run time, from `${__dirname}/../../proto`. */
const PROTO_DIRECTORIES = [
  { name: 'grpc-health-check', path: 'proto' },
  { name: '@grpc/reflection', path: 'build/proto' },
];

// Bundled CommonJS libraries need `require` and `__dirname`, which an ES module lacks.
// `__dirname` is set two levels below dist, so that the packages above find their files in dist/proto.
const BANNER = `#!/usr/bin/env node
// See LICENSE and THIRD_PARTY_NOTICES, beside this file.
import { createRequire as bannerCreateRequire } from 'node:module';
import { fileURLToPath as bannerFileURLToPath } from 'node:url';
const require = bannerCreateRequire(import.meta.url);
const __dirname = bannerFileURLToPath(new URL('build/src', import.meta.url));`;

/** Writes the file under another name and then renames it, so that a starting server never reads half of it. */
async function publish(path: string, contents: Uint8Array | string, mode = 0o644): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, contents, { mode });
  await rename(draft, path);
}

for (const { name, path } of PROTO_DIRECTORIES) {
  const source = join(folderOf(name), path);
  for (const file of await readdir(source, { recursive: true })) {
    if (file.endsWith('.proto')) await publish(join(dist, 'proto', file), await readFile(join(source, file)));
  }
}

// `plan` reads the shipped XRDs and Compositions from here. Outside the bundle, they cost the server no memory.
const shipped: string[] = [];
for (const folder of ['xrds', 'compositions'].map((name) => join(root, 'package/configuration', name))) {
  for (const file of (await readdir(folder)).sort()) shipped.push(await readFile(join(folder, file), 'utf8'));
}
await publish(join(dist, 'configuration.yaml'), shipped.join('---\n'));

await publish(join(dist, 'gateway.lua'), await readFile(join(root, 'src/gateway/script/gateway.lua')));

await publish(join(dist, 'package.json'), '{ "type": "module" }\n');

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['src/main.ts'],
  outdir: dist,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // The yaml package's build for Node reads a debug variable from the environment for each token, which costs a tenth of its time.
  alias: {
    yaml: join(folderOf('yaml'), 'browser/index.js'),
    'yaml/util': join(folderOf('yaml'), 'browser/dist/util.js'),
  },
  // Node keeps the source in memory, so whitespace is removed. Names are kept for logged stack traces.
  minifyWhitespace: true,
  lineLimit: 160,
  banner: { js: BANNER },
  write: false,
  metafile: true,
});
await publish(join(dist, 'THIRD_PARTY_NOTICES'), thirdPartyNotices(root, Object.keys(metafile.inputs)));
await publish(join(dist, 'LICENSE'), await readFile(join(root, 'LICENSE')));
for (const { path, contents } of outputFiles) await publish(path, contents, 0o755);
