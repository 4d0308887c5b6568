// What a tenant applies to a workload cluster, to run model servers and an endpoint picker for a pool.
import { kinds, type KubeObject, ref } from '../kube/objects.ts';

interface Pool {
  metadata: { name: string; namespace?: string };
}

function deployment(name: string, namespace: string | undefined, replicas: number, spec: object): KubeObject {
  const labels = { app: name };
  return {
    ...ref(kinds.Deployment, name, namespace),
    spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}

/** A Deployment with the pool's name. Its pods have the label `app: NAME`, and serve on port 8000. */
export function modelServers(
  { metadata: { name, namespace } }: Pool,
  model: string,
  replicas = 1,
): KubeObject {
  const container = {
    name: 'server',
    image: 'registry.invalid/model-server',
    args: ['--model', model],
    readinessProbe: { httpGet: { path: '/health', port: 8000 } },
  };
  return deployment(name, namespace, replicas, { containers: [container] });
}

/** The Inference Extension's picker, behind the Service NAME-picker on port 9002. Its Deployment comes last. */
export function endpointPicker({ metadata: { name: pool, namespace } }: Pool, replicas = 1): KubeObject[] {
  const name = `${pool}-picker`;
  const verbs = ['get', 'list', 'watch'];
  const container = {
    name: 'picker',
    image: 'registry.invalid/lwepp:v1.6.2',
    args: [`--pool-name=${pool}`, `--pool-namespace=${namespace}`],
    readinessProbe: { grpc: { port: 9003, service: 'inference-extension' } },
  };
  return [
    ref(kinds.ServiceAccount, name, namespace),
    {
      ...ref(kinds.Role, name, namespace),
      rules: [
        { apiGroups: [''], resources: ['pods'], verbs },
        { apiGroups: ['inference.networking.k8s.io'], resources: ['inferencepools'], verbs },
      ],
    },
    {
      ...ref(kinds.RoleBinding, name, namespace),
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name },
      subjects: [{ kind: 'ServiceAccount', name, namespace }],
    },
    { ...ref(kinds.Service, name, namespace), spec: { selector: { app: name }, ports: [{ port: 9002 }] } },
    deployment(name, namespace, replicas, { serviceAccountName: name, containers: [container] }),
  ];
}
