import { failed, ok, type Result } from '../util/result.ts';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'utf-32le' | 'utf-32be';

// The first four bytes, in hex. With no BOM, the zeros around a first ASCII character tell the encoding.
const SIGNS: readonly (readonly [RegExp, Encoding])[] = [
  [/^(?:fffe0000|..000000)/, 'utf-32le'],
  [/^(?:0000feff|000000..)/, 'utf-32be'],
  [/^(?:fffe|..00)/, 'utf-16le'],
  [/^(?:feff|00..)/, 'utf-16be'],
];

/** Text from a file as an editor or a shell saved it. Windows PowerShell's `>` writes UTF-16. */
export function decodeText(bytes: Uint8Array): Result<string> {
  const start = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  const encoding = SIGNS.find(([sign]) => sign.test(start))?.[1] ?? 'utf-8';
  // Bytes that are not UTF-8 are Windows' "ANSI", unless a BOM says otherwise.
  const mayBeAnsi = encoding === 'utf-8' && !start.startsWith('efbbbf');
  const text = decode(bytes, encoding) ?? (mayBeAnsi ? decodeAnsi(bytes) : undefined);
  if (text === undefined)
    return failed(`the file is not valid ${encoding.toUpperCase()}; save it again as UTF-8`);
  if (text.includes('\0')) return failed('the file is binary, not text; give YAML or JSON, uncompressed');
  return ok(text);
}

function decode(bytes: Uint8Array, encoding: Encoding): string | undefined {
  try {
    if (encoding.startsWith('utf-32')) return decodeUtf32(bytes, encoding === 'utf-32le');
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let text = '';
  for (let offset = 0; offset < bytes.length; offset += 4) {
    text += String.fromCodePoint(view.getUint32(offset, littleEndian));
  }
  return text.replace(/^\uFEFF/, '');
}

function decodeAnsi(bytes: Uint8Array): string {
  // Unless it streams, some versions of Node read Windows-1252 as Latin-1, and lose its quotes and dashes.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}
