// An ApiKey's spec and status, and the fields by which routes and services ask for keys and report on them.
import * as z from 'zod';
import { dnsName, matching } from './fields.ts';

/** Of the ApiKeys that open one route or one service, this many count, oldest first. */
export const MAX_KEYS = 1240;

const MAX_ROUTES = 256;

/** In `status.routes`, this stands for every route in the namespace. */
export const EVERY_ROUTE = '*';

export const access = z.enum(['Anonymous', 'Key']);

export const apiKeySpec = z
  .object({
    routes: z
      .array(dnsName)
      .min(1)
      .max(MAX_ROUTES)
      .optional()
      .describe(
        'The ModelRoutes that it opens, in the same namespace. Default: all of them, also later ones.',
      ),
    serviceRef: z
      .object({ name: dnsName.describe('Its name.') })
      .optional()
      .describe('A ModelService in the same namespace. Its URL goes into the Secret as OPENAI_BASE_URL.'),
    sha256: matching('[0-9a-fA-F]{64}', 64, "the key's SHA-256 in 64 hexadecimal digits, and not the key")
      .optional()
      .describe(
        "The SHA-256 of a key that you keep yourself, which must start with sk-, this ApiKey's name and _. There is then no Secret. Default: a new random key, in a Secret with this ApiKey's name.",
      ),
  })
  .refine(({ serviceRef, sha256 }) => serviceRef === undefined || sha256 === undefined, {
    path: ['serviceRef'],
    error: 'cannot be set together with sha256, which leaves no Secret to hold the URL; remove one',
  });
export type ApiKeySpec = z.infer<typeof apiKeySpec>;

export const apiKeyStatus = z
  .object({
    observedGeneration: z.int().describe('The generation that this status describes.'),
    secretName: z.string().describe('The Secret that the key was issued in.'),
    digest: z.string().describe('What the Gateways know the key by. The key cannot be worked out from it.'),
    routes: z
      .array(z.string())
      .max(MAX_ROUTES)
      .describe(`The routes that it opens, or ${EVERY_ROUTE} for all of them.`),
  })
  .partial();

/** A field of an endpoint. Read and write it with fleet/access/accepted.ts. */
export const acceptedKeys = z
  .string()
  .optional()
  .describe(
    "The keys that it accepts: the first 8 digits of each ApiKey's status.digest, or none. Absent if it needs no key.",
  );
