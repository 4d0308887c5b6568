// What to do about the errors that the providers commonly report.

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

export function adviceFor(error: string): string | undefined {
  return ADVICE.find(([pattern]) => pattern.test(error))?.[1];
}
