// From a Release to its workload cluster, failing wherever provider-helm would.
import { parse } from 'yaml';
import type { Client } from '../../kube/client.ts';
import { kinds, type KubeObject, ref } from '../../kube/objects.ts';
import type { Workload } from '../../workload.ts';

export interface Target {
  workload: Workload;
  kubeconfig: string;
}

/** The only identities that the provider can take from its own pod. */
const INJECTABLE = ['AWSWebIdentityCredentials', 'GoogleApplicationCredentials'];

async function readSecret(kube: Client, { source, secretRef }: any, namespace?: string): Promise<string> {
  if (source !== 'Secret') throw new Error(`the stand-in reads no credentials from the source ${source}`);
  if (!secretRef) throw new Error('cannot extract from secret key when none specified');
  const secret = await kube.find(ref(kinds.Secret, secretRef.name, namespace ?? secretRef.namespace));
  if (!secret) throw new Error(`cannot get credentials secret: Secret "${secretRef.name}" not found`);
  return Buffer.from(secret.data?.[secretRef.key] ?? '', 'base64').toString();
}

/** Checks an identity's source. There is no cloud to log in to, so the kubeconfig's own login is used. */
async function checkIdentity(kube: Client, identity: any, namespace?: string): Promise<void> {
  const { type, source } = identity;
  const injected = source === 'InjectedIdentity';
  if (injected ? !INJECTABLE.includes(type) : type === 'AWSWebIdentityCredentials') {
    throw new Error(`${source} is not supported as identity source for identity type ${type}`);
  }
  if (!injected) await readSecret(kube, identity, namespace);
}

export async function connect(kube: Client, workloads: Workload[], release: KubeObject): Promise<Target> {
  const { kind, name } = release.spec.providerConfigRef;
  const config = await kube.find(
    ref({ apiVersion: release.apiVersion, kind }, name, release.metadata.namespace),
  );
  if (!config) throw new Error(`cannot get provider config: ${kind} "${name}" not found`);

  // A namespaced config's Secrets are read from its own namespace, whichever one it names.
  const { namespace } = config.metadata;
  const kubeconfig = await readSecret(kube, config.spec.credentials, namespace);
  if (config.spec.identity) await checkIdentity(kube, config.spec.identity, namespace);

  const server = parse(kubeconfig)?.clusters?.[0]?.cluster.server;
  const workload = workloads.find((each) => each.server === server);
  if (!workload || !(await workload.isReady())) {
    throw new Error(`Kubernetes cluster unreachable: Get "${server}/version": connection refused`);
  }
  return { workload, kubeconfig };
}
