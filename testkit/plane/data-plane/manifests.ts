// The tutorial's model server and endpoint picker, for any pool. So the tests run the manifests that users copy.
import { readManifests } from '../configuration.ts';
import type { KubeObject } from '../kube/objects.ts';

interface Pool {
  metadata: { name: string; namespace?: string };
}

export const TUTORIAL_MODEL = 'Qwen/Qwen2.5-0.5B-Instruct';

function fromTutorial(file: string, { metadata }: Pool, replicas: number): KubeObject[] {
  const renamed = JSON.stringify(readManifests(`examples/tutorial/${file}`))
    .replace(/(?<=["=])vllm(?=["-])/g, metadata.name)
    .replace(/(?<=["=])default(?=")/g, metadata.namespace!);
  const manifests: KubeObject[] = JSON.parse(renamed);
  for (const each of manifests) each.metadata.namespace = metadata.namespace;
  manifests.at(-1)!.spec.replicas = replicas;
  return manifests;
}

/** A Deployment with the pool's name. Its pods have the label `app: NAME`, and serve TUTORIAL_MODEL on port 8000. */
export const modelServers = (pool: Pool, replicas = 1) => fromTutorial('server.yaml', pool, replicas)[0];

/** The same, serving these models. */
export function serversOf(pool: Pool, models: string[]): KubeObject {
  const deployment = modelServers(pool);
  deployment.spec.template.spec.containers[0].args = ['--served-model-name', ...models];
  return deployment;
}

/** The Inference Extension's picker, behind the Service NAME-picker on port 9002. Its Deployment comes last. */
export const endpointPicker = (pool: Pool, replicas = 1) => fromTutorial('picker.yaml', pool, replicas);
