// The field numbers of run_function.proto and struct.proto that this folder reads or writes itself.
// The tests check them against the SDK's codec.
import { WireType } from '@bufbuild/protobuf/wire';

export const REQUEST = {
  meta: 1,
  observed: 2,
  desired: 3,
  input: 4,
  context: 5,
  extraResources: 6,
  requiredResources: 8,
  requiredSchemas: 9,
} as const;
export const REQUEST_META = { tag: 1 } as const;
export const RESPONSE = { desired: 2, context: 4 } as const;
export const STATE = { composite: 1, resources: 2 } as const;
export const RESOURCE = { resource: 1, ready: 3 } as const;
export const RESOURCES = { items: 1 } as const;
export const SCHEMA = { openapiV3: 1 } as const;

export const MAP_ENTRY = { key: 1, value: 2 } as const;
export const STRUCT = { fields: 1 } as const;
export const LIST = { values: 1 } as const;
export const VALUE = { null: 1, number: 2, string: 3, bool: 4, struct: 5, list: 6 } as const;

/** The number that comes before a field on the wire. */
export const tagOf = (field: number, type = WireType.LengthDelimited): number => (field << 3) | type;
