// examples/operations/tenant-policy.yaml, with a tenant who has the rights that docs/install.md advises.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  eventually,
  kinds,
  type KubeObject,
  type Plane,
  readManifests,
  ref,
  type Workload,
} from '../../../testkit/plane/index.ts';
import { PATIENCE } from '../cluster/cluster.ts';
import { untilReason } from '../fleet/expect.ts';
import { remote } from '../fleet/fleet.ts';
import { modelRoute } from '../fleet/manifests.ts';
import { clusterWithPools, plainPool, untilAllGone } from './support.ts';

const NAMESPACE = 'tenant';
const PAUSED = { metadata: { annotations: { 'crossplane.io/paused': 'true' } } };
const withCrossplane = (crossplane: object | null) => ({ spec: { crossplane } });

/** Each would stop the function from running for the XR, or from finding what it has composed. */
const FREEZING: [patch: object, refusal: string][] = [
  [PAUSED, 'change the annotations'],
  [{ metadata: { annotations: { 'crossplane.io/poll-interval': '8760h' } } }, 'change the annotations'],
  [withCrossplane({ compositionRef: { name: 'absent' } }), 'change spec.crossplane'],
  [withCrossplane({ compositionUpdatePolicy: 'Manual' }), 'change spec.crossplane'],
  [withCrossplane({ resourceRefs: [] }), 'change spec.crossplane'],
  [withCrossplane(null), 'change spec.crossplane'],
  [{ metadata: { finalizers: ['example.com/hold'] } }, 'add a finalizer'],
];

async function admitTenant(plane: Plane) {
  const inNamespace = (...args: string[]) => plane.kubectl(`--namespace=${NAMESPACE}`, ...args);
  await inNamespace('create', 'role', 'tenant', '--verb=*', '--resource=servingpools,modelroutes,apikeys');
  await inNamespace('create', 'rolebinding', 'tenant', '--role=tenant', '--user=tenant');
  const kubectl = (...args: string[]) => inNamespace('--as=tenant', ...args);
  const file = join(plane.site.stateDir, 'tenant.json');
  return {
    apply(xr: KubeObject, ...flags: string[]) {
      writeFileSync(file, JSON.stringify(xr));
      return kubectl('apply', `--filename=${file}`, ...flags);
    },
    patch: ({ kind, metadata }: KubeObject, patch: object) =>
      kubectl('patch', kind, metadata.name, '--type=merge', `--patch=${JSON.stringify(patch)}`),
    delete: ({ kind, metadata }: KubeObject, cascade: string) =>
      kubectl('delete', kind, metadata.name, `--cascade=${cascade}`, '--wait=false'),
  };
}

export async function tenantsCannotFreeze(plane: Plane, workload: Workload): Promise<void> {
  const { kube } = plane;
  const cluster = await clusterWithPools(NAMESPACE, plane, workload);
  for (const manifest of readManifests('examples/operations/tenant-policy.yaml')) await kube.apply(manifest);
  const tenant = await admitTenant(plane);
  const pool = plainPool(NAMESPACE);
  const route = modelRoute(pool, 'llama');
  const key = { ...ref(kinds.ApiKey, 'web', NAMESPACE), spec: {} };
  const refused = (request: Promise<string>, what: string) =>
    expect(request).rejects.toThrow(`only an administrator may ${what}`);

  // The API server takes a moment to load a policy.
  const paused = { ...pool, metadata: { ...pool.metadata, ...PAUSED.metadata } };
  await eventually(
    () => refused(tenant.apply(paused, '--dry-run=server'), 'change the annotations'),
    PATIENCE,
  );
  const elsewhere = { ...pool, spec: { ...pool.spec, crossplane: { compositionRef: { name: 'absent' } } } };
  await refused(tenant.apply(elsewhere), 'change spec.crossplane');

  // The policy is in the way of neither a tenant's work nor Crossplane's.
  for (const xr of [pool, route, key]) await tenant.apply(xr);
  await cluster.serve('192.0.2.7');
  await kube.waitFor(route, 'Ready', PATIENCE);
  await tenant.apply({ ...route, spec: { ...route.spec, timeout: '90s' } });
  await workload.kube.waitFor(
    remote(route),
    ({ spec }) => spec.rules[0].timeouts.request === '90s',
    PATIENCE,
  );

  await kube.waitFor(key, ({ status }) => status?.digest, PATIENCE);
  for (const xr of [pool, route, key]) {
    for (const [patch, what] of FREEZING) await refused(tenant.patch(xr, patch), what);
    await refused(tenant.delete(xr, 'orphan'), 'delete with --cascade=orphan');
  }

  // An administrator can still pause one. Its tenant can then edit it, but not resume it.
  const resumed = { metadata: { annotations: { 'crossplane.io/paused': null } } };
  await kube.patch(route, PAUSED);
  await tenant.patch(route, { spec: { timeout: '60s' } });
  await refused(tenant.patch(route, resumed), 'change the annotations');
  await kube.patch(route, resumed);

  await kube.patch(cluster.xr, { spec: { allowedNamespaces: [] } });
  await untilReason(kube, route, 'ReplicasScheduled', 'InsufficientCapacity');
  await workload.kube.waitUntilGone(remote(route), PATIENCE);
  await tenant.delete(route, 'foreground');
  await tenant.delete(pool, 'background');
  await tenant.delete(key, 'background');
  for (const xr of [route, pool, key]) await untilAllGone(plane, xr);
  expect(await workload.kube.list(kinds.HTTPRoute, { namespace: NAMESPACE })).toEqual([]);
}
