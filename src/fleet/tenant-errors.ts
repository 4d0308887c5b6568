// A provider's error can name the cluster's API server, a Secret or an account. Those are the administrator's to see, on
// the InferenceCluster. A pool or a route quotes only the errors that are known to be about its own manifest.

const ABOUT_THE_MANIFEST =
  /is invalid|no matches for kind|denied (the )?request|exceeded quota|being terminated/;

export const CANNOT_SYNC =
  'provider-kubernetes cannot reach it, or cannot sync there; its administrator can see why';

export function isAboutManifest(error: string): boolean {
  return ABOUT_THE_MANIFEST.test(error) && !/:\/\/|\bdial\b/.test(error);
}

export function errorForTenant(error: string): string {
  return isAboutManifest(error) ? `"${error}"` : CANNOT_SYNC;
}
