// What a kubelet reads from a Deployment before it starts a container.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from './client.ts';
import { kinds, type KubeObject, ref } from './objects.ts';

function fieldOf({ metadata, spec: { template } }: KubeObject, path: string): string {
  if (path === 'metadata.namespace') return metadata.namespace!;
  if (path === 'spec.serviceAccountName') return template.spec.serviceAccountName;
  if (path === 'metadata.name' && template.metadata.name) return template.metadata.name;
  const [, map, key] = /^metadata\.(labels|annotations)\['(.+)'\]$/.exec(path) ?? [];
  if (map) return template.metadata[map]?.[key] ?? '';
  throw new Error(`Deployment ${metadata.name} reads ${path} from its pod, which the plane does not know.`);
}

/** A container's variables, without those that come from its CPU and memory limits: the plane sets none. */
export function environmentOf(deployment: KubeObject, container: any): Record<string, string> {
  const variables = (container.env ?? []).filter(({ valueFrom }: any) => !valueFrom?.resourceFieldRef);
  return Object.fromEntries(
    variables.map(({ name, value = '', valueFrom }: any) => [
      name,
      valueFrom ? fieldOf(deployment, valueFrom.fieldRef.fieldPath) : value,
    ]),
  );
}

/** Writes the Secrets that a container mounts, each at its mount path under `root`. */
export async function mountSecrets(kube: Client, deployment: KubeObject, container: any, root: string) {
  for (const { name, mountPath } of container.volumeMounts ?? []) {
    const { secret } = deployment.spec.template.spec.volumes.find((volume: any) => volume.name === name);
    mkdirSync(join(root, mountPath), { recursive: true });
    if (!secret) continue;
    const { data } = await kube.get(ref(kinds.Secret, secret.secretName, deployment.metadata.namespace));
    for (const { key, path } of secret.items ?? Object.keys(data).map((key) => ({ key, path: key }))) {
      writeFileSync(join(root, mountPath, path), Buffer.from(data[key], 'base64'), {
        mode: secret.defaultMode,
      });
    }
  }
}
