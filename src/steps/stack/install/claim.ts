// A Helm release cannot bear our mark. So each chart has a claim: a small ConfigMap on the workload cluster that bears the
// mark in its place, and is made once the chart's Release owns the Helm release.
import { version } from '../../../api/fields.ts';
import type { ProviderConfigRef } from '../../../resources/provider-config.ts';
import type { Chart } from '../../../resources/release.ts';
import { claimTarget } from '../../../resources/target.ts';
import { ConfigMapView } from '../../../resources/views/config-map.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { Stack } from '../stack.ts';

export function claimOf({ releaseName, namespace, version }: Chart): JsonObject {
  const claim = claimTarget(releaseName, namespace);
  const metadata = { name: claim.name, namespace: claim.namespace };
  return { apiVersion: 'v1', kind: claim.kind, metadata, data: { version } };
}

/** The last version that was deployed. A stack keeps it when it adopts the Helm release, or when an upgrade is taken back. */
export function versionInClaim(
  { installed }: Stack,
  releaseName: string,
  namespace: string,
  config: ProviderConfigRef,
): string | undefined {
  const [claim] = installed.objectsNamedLike(claimTarget(releaseName, namespace), config);
  return version.safeParse(claim?.resource.snapshotAs(ConfigMapView)?.data.version).data;
}
