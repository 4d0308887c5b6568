/** How large a JSON value is. A part that it holds several times, as through YAML aliases, counts each time. */
export interface Size {
  /** Scalars, lists and maps. */
  readonly values: number;
  /** About how many bytes it takes in a response, as a protobuf Struct. */
  readonly encodedBytes: number;
}

/** What protobuf adds to each value and each key: two tags and two lengths. */
const FRAME_BYTES = 4;
const NUMBER_BYTES = 7;
/** What V8 needs for a value in a small map, which is the most that it needs. */
const HEAP_BYTES_PER_VALUE = 96;

export function sizeOf(json: unknown): Size {
  let values = 0;
  let encodedBytes = 0;
  const visit = (value: unknown): void => {
    values++;
    encodedBytes += FRAME_BYTES;
    if (typeof value === 'string') encodedBytes += Buffer.byteLength(value);
    else if (typeof value === 'number') encodedBytes += NUMBER_BYTES;
    else if (Array.isArray(value)) value.forEach(visit);
    else if (typeof value === 'object' && value !== null) {
      for (const [key, field] of Object.entries(value)) {
        encodedBytes += FRAME_BYTES + Buffer.byteLength(key);
        visit(field);
      }
    }
  };
  visit(json);
  return { values, encodedBytes };
}

/** About how many bytes of memory a value of this size holds, along with an encoded copy of it. */
export function memoryOf({ values, encodedBytes }: Size): number {
  return HEAP_BYTES_PER_VALUE * values + 2 * encodedBytes;
}
