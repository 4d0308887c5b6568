import * as z from 'zod';
import { freeForm } from './fields.ts';
import { poolSpec } from './fleet-spec.ts';
import { CAPS } from './statuses.ts';

export const clusterSetSpec = poolSpec.pick({ clusterSelector: true });

export const clusterSetStatus = z.object({
  listedFor: z
    .string()
    .optional()
    .describe('A hash of the selector and the kind that were listed. Absent unless the list is whole.'),
  clusters: z
    .array(freeForm)
    .max(CAPS.clusters)
    .optional()
    .describe('What a pool needs to know of each cluster. The fields are not public API.'),
});
