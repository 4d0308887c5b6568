// Provider configs: how a managed resource reaches its workload cluster, and what holds a config back.
import { idFor, isDeleting } from './objects.ts';
import { Refused, type Workload } from './workload.ts';
import type { World } from './world.ts';

const FINALIZER = 'in-use.crossplane.io';

export const isConfig = ({ kind }: any) => kind === 'ProviderConfig' || kind === 'ClusterProviderConfig';

/** A kubeconfig in the model holds only the name of its cluster. */
export const kubeconfigSecret = (name: string, cluster: string, namespace = 'default') => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace },
  data: { kubeconfig: btoa(cluster) },
});

/** A ClusterProviderConfig for each provider. */
export const clusterConfigs = (name: string, secret: string) =>
  ['kubernetes.m.crossplane.io/v1alpha1', 'helm.m.crossplane.io/v1beta1'].map((apiVersion) => ({
    apiVersion,
    kind: 'ClusterProviderConfig',
    metadata: { name },
    spec: {
      credentials: { source: 'Secret', secretRef: { namespace: 'default', name: secret, key: 'kubeconfig' } },
    },
  }));

export function configIdOf({ apiVersion, metadata, spec }: any): string {
  const { kind = 'ClusterProviderConfig', name = 'default' } = spec.providerConfigRef ?? {};
  if (apiVersion.includes('.m.'))
    return idFor(apiVersion, kind, kind === 'ProviderConfig' ? metadata.namespace : undefined, name);
  // The cluster-scoped kinds have one kind of config.
  return idFor(apiVersion.replace('v1alpha2', 'v1alpha1'), 'ProviderConfig', undefined, name);
}

/** Follows a managed resource's config and its Secret to a cluster. */
export function routeOf({ store, clusters }: World, object: any): { cluster?: Workload; error?: string } {
  const config = store.objects.get(configIdOf(object));
  if (!config)
    return { error: `connect failed: cannot get provider config "${object.spec.providerConfigRef?.name}"` };
  const { namespace, name, key } = config.spec?.credentials?.secretRef ?? {};
  // provider-helm's namespaced config reads from the Release's namespace, whatever it names.
  const from = object.kind === 'Release' ? (config.metadata.namespace ?? namespace) : namespace;
  const kubeconfig = store.objects.get(idFor('v1', 'Secret', from, name))?.data?.[key];
  if (!kubeconfig) return { error: `connect failed: cannot get credentials secret "${name}"` };
  const server = atob(kubeconfig);
  const cluster = clusters.get(server);
  return cluster && !cluster.down
    ? { cluster }
    : { cluster, error: `observe failed: Get "https://${server}.example.com:6443/api": connection refused` };
}

/** A provider connects only once the resource has a ProviderConfigUsage. */
export function connect(world: World, object: any): Workload {
  const [notes, { namespace }] = [world.store.notesOf(object), object.metadata];
  if (!notes.config && world.store.isTerminating(namespace))
    throw new Refused(
      `connect failed: cannot apply ProviderConfigUsage: namespace ${namespace} is being terminated`,
    );
  notes.config = configIdOf(object);
  const { cluster, error } = routeOf(world, object);
  if (error) throw new Refused(error);
  return cluster!;
}

/** A deleted config stays, and goes on working, until the last resource that connected through it has gone. */
export function reconcileConfig({ store }: World, config: any): void {
  if (!isDeleting(config)) return store.addFinalizer(config, FINALIZER);
  const { id } = store.notesOf(config);
  if (store.filter((each) => store.notesOf(each).config === id).length === 0)
    store.removeFinalizer(config, FINALIZER);
}
