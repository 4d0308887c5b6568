// Fills a tenant's service up to 200 routes and 1,000 keys. Crossplane, the function and the provider compose the service and
// the two real routes. The other routes and keys are paused, and have a status that is written here, as each key
// would otherwise read every route, and every route each key. The front door gets the same configuration.
import { randomBytes } from 'node:crypto';
import { digestOf, keyPrefix, sha256 } from '../../src/gateway/script/contract.ts';
import { modelRoute } from '../../test/e2e/fleet/manifests.ts';
import { kinds, type KubeObject, ref } from '../../testkit/plane/index.ts';
import { PATIENCE, type Tenant, type World } from './world.ts';

export const [ROUTES, KEYS] = [200, 1000];
/** Every tenth key opens just one route, out of this many. */
const NAMED_ROUTES = 20;

/** The newest route, which Envoy tries last. */
export const LAST_MODEL = 'z-last';

const paused = (object: KubeObject): KubeObject => ({
  ...object,
  metadata: { ...object.metadata, annotations: { 'crossplane.io/paused': 'true' } },
});

/** Returns the newest key that opens every route, which Envoy also tries last. */
export async function crowd({ plane, kube }: World, { pool, route, service }: Tenant): Promise<string> {
  const { status } = await kube.get(route);
  const numbered = (what: string, index: number) => `${what}-${String(index).padStart(4, '0')}`;
  await plane.core.stop();
  for (let index = 2; index < ROUTES; index++)
    await kube.patchStatus(
      await kube.create(paused(modelRoute(pool, numbered('route', index), { access: 'Key' }))),
      status,
    );
  await kube.create(modelRoute(pool, LAST_MODEL, { access: 'Key' }));

  let key = '';
  for (let index = 1; index < KEYS; index++) {
    const name = numbered('key', index);
    key = keyPrefix(name) + randomBytes(32).toString('hex');
    const routes = index % 10 === 0 ? [numbered('route', 2 + ((index / 10) % NAMED_ROUTES))] : undefined;
    const stored = await kube.create(
      paused({ ...ref(kinds.ApiKey, name, pool.metadata.namespace), spec: { routes, sha256: sha256(key) } }),
    );
    await kube.patchStatus(stored, { digest: digestOf(name, sha256(key)), routes: routes ?? ['*'] });
  }
  await plane.core.start();

  const isComplete = ({ status: { models, endpoints, conditions } }: KubeObject) =>
    models.filter(({ state }: any) => state === 'Serving').length === ROUTES &&
    endpoints[0].keys.split(' ').length === KEYS &&
    conditions.some(({ type, reason }: any) => type === 'FrontDoorsReady' && reason === 'Available');
  await kube.waitFor(service, isComplete, PATIENCE);
  return key;
}
