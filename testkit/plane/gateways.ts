// For tests that write a Gateway's status themselves, and so need no controller.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifests } from './configuration.ts';
import type { Plane } from './plane.ts';
import type { Cluster } from './programs/cluster.ts';
import { untilCrossplaneMayManage } from './programs/core.ts';
import { moduleFile } from './system/tools.ts';

const GATEWAY_API_CRDS = moduleFile(
  'envoy-gateway-v1.10',
  'charts/gateway-helm/charts/crds/crds/gatewayapi-crds.yaml',
);

/** Of Gateway API's CRDs, only the Gateway's. */
export async function installGatewayCrd(
  { site }: Plane,
  cluster: Pick<Cluster, 'name' | 'installCrds'>,
): Promise<void> {
  const documents = readFileSync(GATEWAY_API_CRDS, 'utf8').split(/^---$/m);
  const file = join(site.stateDir, `${cluster.name}-gateway-crd.yaml`);
  writeFileSync(
    file,
    documents.find((text) => /^ {2}name: gateways\.gateway\.networking\.k8s\.io$/m.test(text))!,
  );
  await cluster.installCrds(file);
}

/** Lets Crossplane compose Gateways and Ingresses on its own cluster, with the ClusterRole of the example. */
export async function allowDirectGateways(plane: Plane): Promise<void> {
  await installGatewayCrd(plane, plane);
  await plane.kube.apply(readManifests('examples/gate-direct/clusterrole.yaml')[0]);
  await untilCrossplaneMayManage(plane.kube, 'gateway.networking.k8s.io', 'gateways');
}

/** What a Gateway's controller writes, as a merge patch. */
export function gatewayStatus(value: string | undefined) {
  const [status, reason] = value ? ['True', 'Programmed'] : ['False', 'AddressNotAssigned'];
  const lastTransitionTime = new Date().toISOString();
  return {
    addresses: value ? [{ type: 'IPAddress', value }] : null,
    conditions: [{ type: 'Programmed', status, reason, message: '', lastTransitionTime }],
  };
}
