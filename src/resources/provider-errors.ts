// The providers say what went wrong only in English, in the message of the Synced condition. This is the only file that
// matches on that text. test/e2e/safety/provider-errors.ts makes the providers report each of these errors.

/** A resource that only observes reports this when its target does not exist. */
export const TARGET_IS_MISSING = 'external resource does not exist';

export function saysTargetIsMissing(error: string): boolean {
  return error.includes(TARGET_IS_MISSING);
}

/** provider-kubernetes tries its manifest in a dry run, after it has read the object and taken a snapshot of it. */
export function saysDryRunFailed(error: string): boolean {
  return error.includes('cannot dry run SSA');
}

/** The provider failed before it came to write, so it may not know whether the target exists. */
export function saysObserveFailed(error: string): boolean {
  return /^(connect|observe) failed/.test(error) && !saysTargetIsMissing(error);
}

/** An unknown kind is `no matches for kind "Gateway"`, and before v1.4 an unknown API group is `no matches for example.org/v1, Resource=`. */
const REFUSALS =
  /is invalid|no matches for (kind|\S+ Resource=)|denied (the )?request|exceeded quota|being terminated/;

/** The cluster has answered, and refuses the manifest. An error that holds an address never counts, as tenants see these. */
export function saysManifestIsRefused(error: string): boolean {
  return REFUSALS.test(error) && !/:\/\/|\bdial\b/.test(error);
}

const ADVICE: readonly (readonly [error: RegExp, advice: string])[] = [
  [/cannot get credentials secret/i, 'create that Secret, or correct secrets'],
  [
    /not supported as identity source|unknown identity type/i,
    'upgrade the provider, or use another identity',
  ],
  [
    /install CRD.*conflict/is,
    "the cluster has these CRDs from another source; set the component's skipCRDs, and apply those that it lacks",
  ],
  [/failed to (pull|load) chart/i, "check the chart's name, repository and version"],
];

/** What to do about an error, if it is a common one. */
export function adviceFor(error: string): string | undefined {
  return ADVICE.find(([pattern]) => pattern.test(error))?.[1];
}
