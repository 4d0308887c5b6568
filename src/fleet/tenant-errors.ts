// A provider's error can name the cluster's API server, a Secret or an account. Those are the administrator's to see, on
// the InferenceCluster. A pool or a route quotes only the errors that are known to be about its own manifest.
import { saysManifestIsRefused } from '../resources/provider-errors.ts';

export const CANNOT_SYNC =
  'provider-kubernetes cannot reach it, or cannot sync there; its administrator can see why';

export function errorForTenant(error: string): string {
  return saysManifestIsRefused(error) ? `"${error}"` : CANNOT_SYNC;
}
