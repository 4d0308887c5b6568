/** How large a JSON value is. A part that it holds several times, as through YAML aliases, counts each time. */
export interface Size {
  /** Scalars, lists and maps. */
  readonly values: number;
  /** The keys of its maps, and their bytes. */
  readonly keys: number;
  readonly keyBytes: number;
  /** The bytes that it takes in a request or a response, as the content of a protobuf Value. */
  readonly encodedBytes: number;
}

export const NO_SIZE: Size = { values: 0, keys: 0, keyBytes: 0, encodedBytes: 0 };

/** What V8 needs for a value in a small map, which is the most that it needs. */
const HEAP_BYTES_PER_VALUE = 96;

/** No JSON value is ever changed, so a large part that aliases, steps or calls share is measured only once. */
const measured = new WeakMap<object, Size>();
const VALUES_WORTH_REMEMBERING = 200;

export function sizeOf(json: unknown): Size {
  if (json === undefined) return NO_SIZE;
  if (typeof json !== 'object' || json === null)
    return { values: 1, keys: 0, keyBytes: 0, encodedBytes: scalarBytes(json) };
  const known = measured.get(json);
  if (known) return known;
  const size = sizeOfParts(json);
  if (size.values >= VALUES_WORTH_REMEMBERING) measured.set(json, size);
  return size;
}

function sizeOfParts(json: object): Size {
  let [values, keys, keyBytes, contentBytes] = [1, 0, 0, 0];
  /** Returns the bytes of the field that holds the part. */
  const add = (part: unknown): number => {
    const size = sizeOf(part);
    values += size.values;
    keys += size.keys;
    keyBytes += size.keyBytes;
    return framed(size.encodedBytes);
  };
  if (Array.isArray(json)) for (const item of json) contentBytes += add(item);
  else {
    for (const key of Object.keys(json)) {
      const field: unknown = Reflect.get(json, key);
      if (field === undefined) continue;
      const bytes = Buffer.byteLength(key);
      keys++;
      keyBytes += bytes;
      contentBytes += framed(framed(bytes) + add(field));
    }
  }
  return { values, keys, keyBytes, encodedBytes: framed(contentBytes) };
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
