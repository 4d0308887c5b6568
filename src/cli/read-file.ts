// Reads the manifests in a file that a user names on the command line.
import { isUtf8 } from 'node:buffer';
import { createReadStream, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf } from '../util/error.ts';
import { failed, ok, type Result } from '../util/result.ts';
import { numberDocuments, type NumberedManifest } from '../yaml/documents.ts';

export interface FileManifest extends NumberedManifest {
  /** The file as messages name it: its path, or "standard input". */
  readonly file: string;
}

/** Half of the longest string that V8 can hold. */
export const MAX_FILE_MIB = 256;

const NOT_UTF8 = 'the file is not text in UTF-8, or in UTF-16 with a BOM; save it as UTF-8';
const BLANK = 'it is empty; check that the command that writes it has succeeded, or leave it out';
/** A line that is not a comment or a document's marker. Even with no resources, kubectl prints an empty List. */
const HAS_CONTENT = /^(?!---|\.\.\.)[ \t]*[^\s#]/m;
/** What the decoder puts in place of a byte that it cannot read. */
const REPLACEMENT = '\uFFFD';

/** What kubectl prints when it is not asked for YAML or JSON. */
const OTHER_OUTPUTS: readonly (readonly [RegExp, string])[] = [
  [/^Name: {2,}\S/m, 'the output of kubectl describe'],
  [/^(?:NAMESPACE|NAME)(?: {2,}|\t)[A-Z]/m, 'a table'],
];

export function nameOfFile(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** The YAML and JSON files in a folder and the folders below it, but for hidden ones. Any other path stands for itself. */
export async function filesIn(path: string): Promise<string[]> {
  if (!isFolder(path)) return [path];
  const names = await readdir(path, { recursive: true });
  return names
    .filter((name) => /\.(ya?ml|json)$/i.test(name) && !/(^|[/\\])(\.|node_modules[/\\])/.test(name))
    .map((name) => join(path, name))
    .filter((file) => !isFolder(file))
    .sort();
}

function isFolder(path: string): boolean {
  return path !== '-' && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/** The manifests in a file, or in standard input for `-`, with Lists flattened. The error names the file. */
export async function readManifests(
  path: string,
  { mayBeBlank = true } = {},
): Promise<Result<FileManifest[]>> {
  const file = nameOfFile(path);
  if (isFolder(path)) return failed(`${file} is a folder; name a file in it.`);
  const bytes = await readBytes(path);
  if (!bytes.ok) return bytes;
  const manifests = manifestsIn(bytes.value, mayBeBlank);
  if (!manifests.ok) return failed(`${file}: ${manifests.error}`);
  return ok(manifests.value.map((each) => ({ ...each, file })));
}

async function readBytes(path: string): Promise<Result<Buffer>> {
  const file = nameOfFile(path);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const source: AsyncIterable<Buffer> = path === '-' ? process.stdin : createReadStream(path);
    for await (const chunk of source) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_FILE_MIB * 2 ** 20)
        return failed(
          `${file} is larger than the limit of ${MAX_FILE_MIB} MiB; get fewer resources at a time.`,
        );
    }
  } catch (error) {
    return failed(`cannot read ${file}: ${messageOf(error)}`);
  }
  return ok(Buffer.concat(chunks));
}

function manifestsIn(bytes: Buffer, mayBeBlank: boolean): Result<NumberedManifest[]> {
  const text = legacyHookDecode(bytes, 'utf-8');
  // YAML and JSON never hold a NUL. UTF-32, UTF-16 with no BOM and binary files are full of them.
  if (text.includes('\0')) return failed(NOT_UTF8);
  const parsed = numberDocuments(text);
  if (!mayBeBlank && parsed.ok && parsed.value.length === 0 && !HAS_CONTENT.test(text)) return failed(BLANK);

  // Some outputs of `kubectl describe` happen to be valid YAML, but they have no `kind`.
  if (!parsed.ok || parsed.value.some(({ manifest }) => manifest.kind === undefined)) {
    const output = OTHER_OUTPUTS.find(([sign]) => sign.test(text))?.[1];
    if (output)
      return failed(`this is ${output}, not a manifest; use -o yaml, as in kubectl get ... -o yaml`);
  }

  // An unreadable byte does no harm in a comment. Anywhere else, it has changed what the file says.
  const hasBadBytes = text.includes(REPLACEMENT) && !isUtf8(bytes);
  return hasBadBytes && (!parsed.ok || JSON.stringify(parsed.value).includes(REPLACEMENT))
    ? failed(NOT_UTF8)
    : parsed;
}
