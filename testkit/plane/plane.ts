import { applyConfiguration, readManifests, shippedConfiguration } from './configuration.ts';
import { base64, kinds, type KubeObject, ref } from './kube/objects.ts';
import { defineCluster } from './programs/cluster.ts';
import { type CoreFlags, installCrossplane } from './programs/core.ts';
import { startEtcd } from './programs/etcd.ts';
import { defineFunction, registerFunction, startScript } from './programs/function.ts';
import { defineProvider, type ProviderOptions } from './programs/provider.ts';
import { registerProvider } from './programs/rights.ts';
import { playHelm } from './stand-ins/helm/provider.ts';
import { openSite, type Site } from './system/site.ts';
import { type Parts, startWorkload, type Workload } from './workload.ts';

export interface PlaneOptions {
  /** Names the folder of logs. */
  name?: string;
  provider?: ProviderOptions;
  /** Crossplane's flags, in place of the install guide's. */
  core?: CoreFlags;
  /** Leaves out our function, XRDs, Compositions and admission policy. */
  bare?: boolean;
}

export interface WorkloadOptions extends Parts {
  /** Where the kubeconfig Secret goes: `default` unless given. `false` leaves it for `writeKubeconfig`. */
  namespace?: string | false;
}

export type Plane = Awaited<ReturnType<typeof assemble>>;

/** Starts a control plane. The caller must run under run.sh, and call `stop`. */
export async function startPlane(options: PlaneOptions = {}): Promise<Plane> {
  const site = await openSite(options.name ?? 'plane');
  try {
    return await assemble(site, options);
  } catch (error) {
    await site.close();
    throw error;
  }
}

async function assemble(site: Site, options: PlaneOptions) {
  const etcd = await startEtcd(site);
  const cluster = defineCluster(site, etcd, 'control');
  const { kube } = cluster;
  await cluster.apiServer.start();
  // Crossplane's own ClusterRole is an aggregated one, which is empty until this runs.
  await cluster.garbageCollector.start();

  const workloads: Workload[] = [];
  const { core, tls } = await installCrossplane(site, cluster, options.core);
  const fn = defineFunction(site, tls.server);
  const provider = defineProvider(site, cluster, options.provider);
  const [helm] = await Promise.all([playHelm(site, kube, workloads), provider.install()]);
  await registerProvider(cluster, 'provider-helm', /^helm\.m\.crossplane\.io$/);
  await Promise.all([core.start(), provider.start(), options.bare || fn.start()]);
  if (!options.bare) {
    await registerFunction(kube, 'function-serving-stack', fn.address);
    const policy = readManifests('examples/operations/namespace-policy.yaml');
    await applyConfiguration(kube, [...shippedConfiguration(), ...policy]);
  }
  // Again, as it looks for new kinds only every 30 s.
  await cluster.garbageCollector.start();

  /**
   * Writes a Secret, by default of the workload's name, with the key `kubeconfig`. `as` marks its requests
   * in the workload's audit log.
   */
  async function writeKubeconfig(
    workload: Workload,
    namespace = 'default',
    name = workload.name,
    as?: string,
  ) {
    await kube.apply(ref(kinds.Namespace, namespace));
    const data = { kubeconfig: base64(workload.kubeconfig('provider', workload.server, as)) };
    await kube.apply({ ...ref(kinds.Secret, name, namespace), data });
  }

  const names = new Set([cluster.name]);
  async function addWorkload(name: string, { namespace, ...parts }: WorkloadOptions = {}) {
    if (names.has(name)) throw new Error(`The plane already has a cluster named ${name}.`);
    names.add(name);
    const workload = await startWorkload(site, etcd, name, parts);
    workloads.push(workload);
    if (namespace !== false) await writeKubeconfig(workload, namespace);
    return workload;
  }

  return {
    ...cluster,
    function: fn,
    core,
    provider,
    helm,
    addWorkload,
    writeKubeconfig,
    applyConfiguration: (manifests: KubeObject[]) => applyConfiguration(kube, manifests),
    /** For a further function, which serves mTLS with the files in `tls.server` on a port from `freePort`. */
    registerFunction: (name: string, address: string) => registerFunction(kube, name, address),
    /** Runs and registers a script that takes its own address, our function's, and the folders in `tls`. */
    startFunction: async (name: string, script: string) =>
      registerFunction(
        kube,
        name,
        await startScript(site, name, script, [fn.address, tls.server, tls.client]),
      ),
    /** The folders of the server and the client certificate that Crossplane made. */
    tls,
    site,
    freePort: site.port,
    logDir: site.logDir,
    stop: site.close,
  };
}
