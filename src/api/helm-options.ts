// How provider-helm installs a chart. Both a Composition's component and an XR's adjustment of it can set these.
import * as z from 'zod';
import { matching } from './fields.ts';

/** provider-helm cancels a reconcile after ten minutes, which leaves the release stuck as pending. */
const PROVIDER_TIMEOUT_SECONDS = 600;
export const DEFAULT_WAIT_TIMEOUT = '9m';

/** The seconds in a duration such as `90s` or `7m30s`. */
export function secondsIn(duration: string): number {
  const [, minutes = 0, seconds = 0] = /^(?:(\d+)m)?(?:(\d+)s)?$/.exec(duration) ?? [];
  return Number(minutes) * 60 + Number(seconds);
}

export const helmOptions = {
  wait: z
    .boolean()
    .optional()
    .describe(
      'Whether the release is Ready only once its pods are. Turn it off for a chart that runs a pod on every node. Default: true.',
    ),
  waitTimeout: matching('[0-9]+m([0-9]+s)?|[0-9]+s', 8, 'a duration, such as 90s or 7m30s')
    .refine(
      (duration) => secondsIn(duration) > 0 && secondsIn(duration) < PROVIDER_TIMEOUT_SECONDS,
      "must be more than 0s and less than provider-helm's own 10m; for a slower chart, set wait: false",
    )
    .optional()
    .describe(`How long Helm waits for the pods, under 10m. Default: ${DEFAULT_WAIT_TIMEOUT}.`),
  skipCRDs: z
    .boolean()
    .optional()
    .describe("True leaves out the chart's crds/ folder, for a cluster that has those CRDs already."),
};
