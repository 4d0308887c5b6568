// What a composed resource takes of the limits on a call, once it is installed. The figures are a little above those
// of Crossplane 2.4 and provider-kubernetes 1.3, and a test holds them to resources that were recorded from those.
import type { Json } from '../../../util/json.ts';
import { KEY_VALUES } from '../../../util/limits.ts';
import { sizeOf } from '../../../util/size.ts';
import type { ComposedResource } from './rendered.ts';

export const MEASURES = ['requestBytes', 'responseBytes', 'decodedValues'] as const;
export type Footprint = Readonly<Record<(typeof MEASURES)[number], number>>;

export const NOTHING: Footprint = { requestBytes: 0, responseBytes: 0, decodedValues: 0 };

/**
 * What is added to any resource. A request has its metadata, its conditions, and the XR's reference to it. A response
 * has its mark and its policies. The step reads those in every call.
 */
export const OVERHEAD: Footprint = { requestBytes: 3600, responseBytes: 450, decodedValues: 190 };

/** What the mark adds to an Object that was installed without one. */
export const MARK: Footprint = { ...NOTHING, requestBytes: 700 };

/** What a key takes in managedFields, beside its own bytes. */
const MANAGED_FIELD_BYTES = 11;

/** An Object holds its manifest twice, as spec and as snapshot, and three sets of managedFields name each of its keys. */
export function footprintOf({ key, resource }: ComposedResource): Footprint {
  const { values, keys, keyBytes, encodedBytes } = sizeOf(resource);
  return sum([
    OVERHEAD,
    {
      requestBytes: 2 * (key.length + encodedBytes) + 3 * (keyBytes + MANAGED_FIELD_BYTES * keys),
      responseBytes: key.length + encodedBytes,
      // All of it is decoded whenever it is carried forward.
      decodedValues: values + KEY_VALUES * keys,
    },
  ]);
}

export function usageFootprint(key: string): Footprint {
  return { requestBytes: 3450 + 2 * key.length, responseBytes: 750 + key.length, decodedValues: 130 };
}

/** What it takes to read the Input or the spec. */
export function readingFootprint(value: Json | undefined): Footprint {
  const { values, keys } = sizeOf(value);
  return { ...NOTHING, decodedValues: values + KEY_VALUES * keys };
}

export function sum(parts: readonly Footprint[]): Footprint {
  let [requestBytes, responseBytes, decodedValues] = [0, 0, 0];
  for (const part of parts) {
    requestBytes += part.requestBytes;
    responseBytes += part.responseBytes;
    decodedValues += part.decodedValues;
  }
  return { requestBytes, responseBytes, decodedValues };
}
