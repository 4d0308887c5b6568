// The small schemas that the Inputs and the XRs are made of.
import * as z from 'zod';
import { compileQuery } from '../cel/query.ts';
import { LIMITS } from '../util/limits.ts';
import type { JsonObject } from '../util/json.ts';
import { parseFieldPath } from '../util/field-path.ts';

export const DNS_LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SUBDOMAIN = `${DNS_LABEL}(\\.${DNS_LABEL})*`;
const LABEL_VALUE = '[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?';
export const LABEL_KEY = `(${SUBDOMAIN}/)?${LABEL_VALUE}`;

/** The length is checked first and alone, so that no pattern runs on a huge string. */
export function matching(pattern: string, maxLength: number, expected: string): z.ZodString {
  return z
    .string()
    .max(maxLength, { abort: true })
    .regex(new RegExp(`^(${pattern})$`), `must be ${expected}`);
}

export const dnsLabel = matching(DNS_LABEL, 63, 'lower-case letters, digits and "-", such as serving-system');
export const dnsName = matching(SUBDOMAIN, 253, 'lower-case letters, digits, "-" and ".", such as my-name');
export const apiGroup = matching(
  `(${SUBDOMAIN})?`,
  253,
  'an API group with no version, or empty for the core group',
);
export const kindName = matching('[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?', 63, 'a kind, such as Service');
export const hostname = matching(
  `(\\*\\.)?${SUBDOMAIN}`,
  253,
  'a lower-case DNS name, such as models.example.com',
);
export const labelKey = matching(LABEL_KEY, 317, 'a label key, such as example.com/tier').refine(
  (key) => key.indexOf('/') <= 253 && key.length - (key.indexOf('/') + 1) <= 63,
  'must have a name of at most 63 characters, after a prefix of at most 253',
);
export const labelValue = matching(
  `(${LABEL_VALUE})?`,
  63,
  'a label value: letters, digits, "-", "_" and "."',
);
export const labels = z.record(labelKey, labelValue);
export const text = z.string().min(1).max(253);
export const port = z.int().min(1).max(65535);
export const version = z.string().min(1).max(64);

export const PRESERVE = { 'x-kubernetes-preserve-unknown-fields': true } as const;

/** Any map. Requests are JSON, so its content needs no check. */
export const freeForm = z
  .custom<JsonObject>(
    (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
    'must be a map',
  )
  .meta({ type: 'object', ...PRESERVE });

export const fieldPath = z
  .string()
  .max(512)
  .transform((value, context) => {
    const path = parseFieldPath(value);
    if (!path)
      context.addIssue('must be a field path, such as spec.region or metadata.labels[example.com/tier]');
    return path ?? [];
  });

export const statusPath = fieldPath.refine(
  (path) => path.length === 0 || (path.length > 1 && path[0] === 'status' && path[1] !== 'conditions'),
  'must be a field under status, other than status.conditions',
);

export const celQuery = z
  .string()
  .superRefine((value, context) => {
    const query = value.trim() === '' ? undefined : compileQuery(value);
    if (query?.ok === false) context.addIssue(query.error);
  })
  .meta({ maxLength: LIMITS.queryLength });

export const labelSelector = z.object({
  matchLabels: labels.meta({ maxProperties: 64 }).optional().describe('Labels that must all match.'),
  matchExpressions: z
    .array(
      z
        .object({
          key: labelKey.describe('The label.'),
          operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']).describe('How it is tested.'),
          values: z.array(labelValue).max(256).optional().describe('The values, for In and NotIn.'),
        })
        .refine(
          ({ operator, values = [] }) =>
            operator === 'In' || operator === 'NotIn' ? values.length > 0 : values.length === 0,
          {
            path: ['values'],
            error: 'must be set for In and NotIn, and left out for Exists and DoesNotExist',
          },
        ),
    )
    .max(32)
    .optional()
    .describe('Tests that must all hold.'),
});
export type LabelSelector = z.infer<typeof labelSelector>;

/** Reports each entry of a list whose `identity` an earlier entry has too. */
export function unique<T>(what: string, identity: (item: T) => string) {
  return (items: readonly T[], context: z.RefinementCtx): void => {
    const seen = new Map<string, number>();
    items.forEach((item, index) => {
      const id = identity(item);
      const first = seen.get(id);
      if (first === undefined) seen.set(id, index);
      else {
        const message = `has the same ${what} as entry ${first} (${id}); change or remove one`;
        context.addIssue({ code: 'custom', path: [index], message });
      }
    });
  };
}
