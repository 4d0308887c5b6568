import { readFileSync } from 'node:fs';
import { projectFile } from '../../../testkit/plane/system/tools.ts';

const read = (file: string) => readFileSync(projectFile(file), 'utf8');

test('the bundle comes with our licence, and with the notice of each package in it', () => {
  expect(read('dist/LICENSE')).toBe(read('LICENSE'));
  const notices = read('dist/THIRD_PARTY_NOTICES');
  // esbuild leaves the path of each file that it wraps in the bundle.
  const paths = read('dist/main.js')
    .replaceAll('\\\n', '')
    .matchAll(/"((?:node_modules\/(?:@[\w.-]+\/)?[\w.-]+\/)+)[^"]*"\(/g);
  const folders = new Set([...paths].map(([, folder]) => folder));
  expect(folders.size).toBeGreaterThan(30);
  for (const folder of folders) {
    const { name, version, license } = JSON.parse(read(`${folder}package.json`));
    expect(notices).toContain(`\n${name} ${version} (${license})\n`);
  }
  expect(notices).toContain(read('node_modules/yaml/LICENSE').trim());
  // These two packages have no licence file.
  expect(notices).toMatch(
    /Copyright .* Buf Technologies[^]*Copyright 2008 Google Inc\. {2}All rights reserved/,
  );
  expect(notices).toMatch(/ts-deepmerge .*\n\nBy Raice Hannay/);
});
