/** How large a JSON value is. A part that it holds several times, as through YAML aliases, counts each time. */
export interface Size {
  /** Scalars, lists and maps. */
  readonly values: number;
  /** The bytes that it takes in a request or a response, as the content of a protobuf Value. */
  readonly encodedBytes: number;
}

export const NO_SIZE: Size = { values: 0, encodedBytes: 0 };

/** What V8 needs for a value in a small map, which is the most that it needs. */
const HEAP_BYTES_PER_VALUE = 96;

/** No JSON value is ever changed, so a large part that aliases, steps or calls share is measured only once. */
const measured = new WeakMap<object, Size>();
const VALUES_WORTH_REMEMBERING = 200;

type Tally = { -readonly [Measure in keyof Size]: number };

export function sizeOf(json: unknown): Size {
  const tally = { ...NO_SIZE };
  if (json !== undefined) tally.encodedBytes = count(json, tally);
  return tally;
}

/** Adds the values of `json` to the tally, and returns its encoded bytes. */
function count(json: unknown, tally: Tally): number {
  if (!hasParts(json)) {
    tally.values++;
    return scalarBytes(json);
  }
  const size = measured.get(json) ?? sizeOfParts(json);
  tally.values += size.values;
  return size.encodedBytes;
}

function hasParts(json: unknown): json is Record<string, unknown> {
  return typeof json === 'object' && json !== null;
}

function sizeOfParts(json: Record<string, unknown>): Size {
  const tally = { values: 1, encodedBytes: 0 };
  let contentBytes = 0;
  if (Array.isArray(json)) for (const item of json) contentBytes += framed(count(item, tally));
  else {
    for (const key in json) {
      if (json[key] === undefined) continue;
      contentBytes += framed(framed(Buffer.byteLength(key)) + framed(count(json[key], tally)));
    }
  }
  tally.encodedBytes = framed(contentBytes);
  if (tally.values >= VALUES_WORTH_REMEMBERING) measured.set(json, tally);
  return tally;
}

function scalarBytes(value: unknown): number {
  if (typeof value === 'string') return framed(Buffer.byteLength(value));
  return typeof value === 'number' ? 9 : 2;
}

/** Protobuf puts a tag before some content, and then its length, at seven bits to a byte. */
function framed(bytes: number): number {
  return 1 + Math.max(1, Math.ceil((32 - Math.clz32(bytes)) / 7)) + bytes;
}

/** About how many bytes of memory a value of this size holds, along with an encoded copy of it. */
export function memoryOf({ values, encodedBytes }: Size): number {
  return HEAP_BYTES_PER_VALUE * values + 2 * encodedBytes;
}
