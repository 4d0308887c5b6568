import * as z from 'zod';
import type { JsonObject } from '../util/json.ts';

/** The part of OpenAPI that Kubernetes calls a structural schema. */
export interface OpenApi {
  readonly type?: string;
  readonly description?: string;
  readonly enum?: readonly string[];
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, OpenApi>>;
  readonly additionalProperties?: OpenApi;
  readonly items?: OpenApi;
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean;
  readonly 'x-kubernetes-validations'?: readonly JsonObject[];
}

const bound = z
  .number()
  .refine((value) => Math.abs(value) < Number.MAX_SAFE_INTEGER)
  .optional()
  .catch(undefined);

// Parsing keeps only these keywords. Unions, defaults and property names are not structural, or not wanted.
const structural: z.ZodType<OpenApi> = z.lazy(() =>
  z.object({
    type: z.string().optional().catch(undefined),
    description: z.string().optional(),
    enum: z.array(z.string()).optional(),
    pattern: z.string().optional(),
    minimum: bound,
    maximum: bound,
    minLength: bound,
    maxLength: bound,
    minItems: bound,
    maxItems: bound,
    minProperties: bound,
    maxProperties: bound,
    required: z.array(z.string()).optional(),
    properties: z.record(z.string(), structural).optional(),
    additionalProperties: structural.optional().catch(undefined),
    items: structural.optional(),
    'x-kubernetes-preserve-unknown-fields': z.boolean().optional(),
  }),
);

const converted = new WeakMap<z.ZodType, OpenApi>();

/** What a user may write for `schema`. The CRDs, the XRDs, the reference and the misspelling check all read this. */
export function toOpenApi(schema: z.ZodType): OpenApi {
  let result = converted.get(schema);
  if (!result) {
    result = structural.parse(
      z.toJSONSchema(schema, { io: 'input', target: 'openapi-3.0', unrepresentable: 'any' }),
    );
    converted.set(schema, result);
  }
  return result;
}
