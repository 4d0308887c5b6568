// A ModelService that is past its limits on models, on keys that list routes, and on lists of models.
import { MAX_KEYS } from '../../src/api/api-key.ts';
import { digestOf, sha256 } from '../../src/gateway/script/contract.ts';
import { MAX_BACKENDS } from '../../src/steps/service/backends.ts';
import { LIMITS } from '../../src/util/limits.ts';
import { addFrontDoor, serviceFleet } from '../../test/unit/steps/service-fleet.ts';
import { apiKey, clone, modelRoute } from '../../testkit/model/index.ts';
import { times } from '../limits/case.ts';

const ROUTES_OF_A_KEY = 8;

/** Most routes and keys are paused, with a status that is written here, as each would otherwise read all of the others. */
export async function largestService({ doors = 1, paths = 1 }) {
  const fleet = await serviceFleet();
  const { world, route } = fleet;
  function addPaused(xr: any, status: object): void {
    xr.metadata.annotations = { 'crossplane.io/paused': 'true' };
    world.patch(world.apply(xr), { status: clone(status) });
  }
  for (let index = 1; index < doors; index++) addFrontDoor(world, `door-${index}`);

  const endpoints = times(MAX_BACKENDS, (index) => ({
    ...route.status.endpoints[0],
    cluster: `gpu-${index}`,
    address: `10.0.1.${index}`,
  }));
  const routeCount = Math.ceil(LIMITS.servicePaths / doors / paths);
  for (let index = 0; index < routeCount; index++) {
    const spec = {
      access: 'Key',
      modelName: `${index}`.padEnd(253, '%'),
      paths: times(paths, (n) => `/p${n}`),
    };
    addPaused(modelRoute(`m${index}`, 'vllm', spec), { ...route.status, endpoints });
  }
  for (let index = 0; index < MAX_KEYS; index++) {
    const [name, stride] = [`k${index}`, 1 + Math.floor(index / 16)];
    const routes = times(ROUTES_OF_A_KEY, (n) => `m${(index + n * stride) % routeCount}`);
    const hash = sha256(name);
    addPaused(apiKey(name, { routes, sha256: hash }), { digest: digestOf(name, hash), routes });
  }
  await world.settle();
  return fleet;
}
