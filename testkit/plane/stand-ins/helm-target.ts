import { parse } from 'yaml';
import type { Client } from '../kube/client.ts';
import { kinds, type KubeObject, ref } from '../kube/objects.ts';
import type { Workload } from '../workload.ts';

/** Follows a Release's provider config to a workload cluster that is up, and fails where provider-helm would. */
export async function connect(kube: Client, workloads: Workload[], release: KubeObject): Promise<Workload> {
  const { kind = 'ClusterProviderConfig', name = 'default' } = release.spec.providerConfigRef ?? {};
  const config = await kube.find(
    ref({ apiVersion: release.apiVersion, kind }, name, release.metadata.namespace),
  );
  if (!config) throw new Error(`cannot get provider config: ${kind} "${name}" not found`);

  const source = config.spec.credentials.secretRef;
  const secret = await kube.find(
    ref(kinds.Secret, source.name, config.metadata.namespace ?? source.namespace),
  );
  const kubeconfig = secret?.data?.[source.key];
  if (!kubeconfig) throw new Error(`cannot get credentials secret: Secret "${source.name}" not found`);

  const server = parse(Buffer.from(kubeconfig, 'base64').toString())?.clusters?.[0]?.cluster.server;
  const workload = workloads.find((each) => each.server === server);
  if (!workload || !(await workload.isReady())) {
    throw new Error(`Kubernetes cluster unreachable: Get "${server}/version": connection refused`);
  }
  return workload;
}
