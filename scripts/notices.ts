// The licence notices of the packages in the bundle. Their licences ask that these go with every copy.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|notice|copying)/i;
const COPYRIGHT_HEADER = /^\/\/ Copyright.*\n(?:\/\/.*\n)*/;
const RULE = `\n\n${'='.repeat(80)}\n\n`;

const manifest = z.object({
  name: z.string(),
  version: z.string(),
  license: z.string(),
  author: z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]).optional(),
});

const read = (file: string): string => readFileSync(file, 'utf8');

/** `files` are all that the bundle was made from, as paths from `root`. */
export function thirdPartyNotices(root: string, files: readonly string[]): string {
  const folderOf = (file: string): string | undefined => PACKAGE_FOLDER.exec(file)?.[0];
  const notices = [...new Set(files.flatMap((file) => folderOf(file) ?? []))].map((folder) =>
    noticeOf(
      join(root, folder),
      files.filter((file) => folderOf(file) === folder).map((file) => join(root, file)),
    ),
  );
  const opening = 'main.js holds the packages below. The text of the Apache License is in LICENSE.';
  return `${[opening, ...[...new Set(notices)].sort()].join(RULE)}\n`;
}

function noticeOf(folder: string, files: readonly string[]): string {
  const { name, version, license, author } = manifest.parse(JSON.parse(read(join(folder, 'package.json'))));
  const shipped = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map((file) => read(join(folder, file)));
  // A package with no licence file may have its notices at the head of its source files.
  const texts =
    shipped.length > 0 ? shipped : files.flatMap((file) => COPYRIGHT_HEADER.exec(read(file)) ?? []);
  if (texts.length === 0)
    texts.push(
      `By ${author ?? 'its authors'}. It has no notice of its own: see https://spdx.org/licenses/${license}.`,
    );
  return [`${name} ${version} (${license})`, ...new Set(texts.map((text) => text.trim()))].join('\n\n');
}
