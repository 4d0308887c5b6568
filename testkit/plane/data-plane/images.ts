// The program that runs in place of each image.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { kinds, type KubeObject, ref } from '../kube/objects.ts';
import { environmentOf, mountSecrets } from '../kube/pod.ts';
import type { Cluster } from '../programs/cluster.ts';
import type { Launch } from '../system/program.ts';
import { binary, projectFile } from '../system/tools.ts';

export interface Start {
  cluster: Cluster;
  pod: KubeObject;
  /** A folder for the pod's files. */
  root: string;
  /** The URL under which a pod reaches the API server. */
  apiServer: string;
}

/** kube/pod.ts reads a pod through the Deployment that owns it. */
const asOwner = (pod: KubeObject): KubeObject => ({ ...pod, spec: { template: pod } });

/** The first container's arguments, with each `$(VARIABLE)` filled in, and its variables. */
function argumentsOf(pod: KubeObject) {
  const [container] = pod.spec.containers;
  const env = environmentOf(asOwner(pod), container);
  const args: string[] = (container.args ?? []).map((arg: string) =>
    arg.replace(/\$\((\w+)\)/g, (whole, name) => env[name] ?? whole),
  );
  return { args, env };
}

/** Envoy needs this machine's libraries, so it gets no root of its own. The paths of its volumes are rewritten instead. */
async function envoy({ cluster: { kube }, pod, root }: Start): Promise<Launch> {
  const [container] = pod.spec.containers;
  const mounts: { name: string; mountPath: string }[] = container.volumeMounts;
  const underRoot = (text: string) =>
    mounts.reduce((all, { mountPath }) => all.replaceAll(`${mountPath}/`, `${root}${mountPath}/`), text);

  await mountSecrets(kube, asOwner(pod), container, root);
  for (const { name, mountPath } of mounts) {
    const { configMap } = pod.spec.volumes.find((volume: any) => volume.name === name);
    if (!configMap) continue;
    const { data } = await kube.get(ref(kinds.ConfigMap, configMap.name, pod.metadata.namespace));
    mkdirSync(join(root, mountPath), { recursive: true });
    for (const key of Object.keys(data)) writeFileSync(join(root, mountPath, key), underRoot(data[key]));
  }
  const { args, env } = argumentsOf(pod);
  const minor = /v\d+\.\d+/.exec(container.image)?.[0];
  return { command: [binary(`envoy-${minor}`), ...args.map(underRoot), '--disable-hot-restart'], env };
}

/** It has the rights of its pod's ServiceAccount. */
async function picker({ cluster, pod, root, apiServer }: Start): Promise<Launch> {
  const file = await cluster.serviceAccountKubeconfig(pod.metadata.namespace!, pod.spec.serviceAccountName);
  const kubeconfig = parse(readFileSync(file, 'utf8'));
  Object.assign(kubeconfig.clusters[0].cluster, { server: apiServer, 'tls-server-name': 'localhost' });
  writeFileSync(join(root, 'kubeconfig'), stringify(kubeconfig));
  const { args, env } = argumentsOf(pod);
  return { command: [binary('lwepp'), ...args], env: { ...env, KUBECONFIG: join(root, 'kubeconfig') } };
}

async function modelServer({ cluster, pod }: Start): Promise<Launch> {
  const { args, env } = argumentsOf(pod);
  return {
    command: [process.execPath, projectFile('testkit/plane/data-plane/model-server.js'), ...args],
    env: { ...env, POD_ADDRESS: pod.status.podIP, SIGNATURE: `${cluster.name}/${pod.metadata.name}` },
  };
}

const IMAGES: [RegExp, (start: Start) => Promise<Launch>][] = [
  [/envoyproxy\/envoy:/, envoy],
  [/\/lwepp:/, picker],
  [/vllm|model-server/, modelServer],
];

/** Undefined for an image that the plane cannot pull. */
export const programFor = (image: string) => IMAGES.find(([pattern]) => pattern.test(image))?.[1];
