// Builds the headless Service that selects a pool's model servers.
import type { PoolSpec } from '../api/fleet-spec.ts';
import type { JsonObject } from '../util/json.ts';
import { withSuffix } from './naming.ts';
import { digest } from '../util/text.ts';

/** The hash keeps it apart from the user's own Services, which are often named after the pool too. */
export function serviceNameOf(pool: string): string {
  return withSuffix(`pool-${pool}`, digest(8, 'Service', pool));
}

export function serviceOf(
  metadata: { name: string; namespace: string },
  { selector, appProtocol }: PoolSpec,
  ports: readonly number[],
): JsonObject {
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata,
    spec: {
      clusterIP: 'None',
      selector: selector.matchLabels,
      ports: ports.map((port) => ({
        name: `port-${port}`,
        protocol: 'TCP',
        port,
        targetPort: port,
        appProtocol,
      })),
    },
  };
}
