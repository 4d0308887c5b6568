import { conditionOf, gateways, input, manifest, servingStack, World } from '../../../testkit/model/index.ts';

export const ADDRESS = '203.0.113.10';

export const STATUS = { addresses: 'status.gateway.addresses', url: 'status.gateway.url' };

/** Applies an XR to a world whose Gateway has an address and whose cluster has the namespaces x and n, and lets it settle. */
export async function settled(xr: object, prepare: (world: World) => unknown = () => {}) {
  const world = new World();
  world.providers.gateway = gateways.serving(ADDRESS);
  world.workload.put(manifest('Namespace', 'x'), manifest('Namespace', 'n'));
  prepare(world);
  const stored = world.apply(xr);
  await world.settle();
  return {
    world,
    xr: stored,
    resources: () => world.resourcesOf(stored),
    manifest: (key: string) => world.resourcesOf(stored)[key]?.spec.forProvider.manifest,
    condition: (type: string) => conditionOf(stored, type),
    isReady: () => conditionOf(stored, 'Ready')?.status === 'True',
    pass: () => world.lastPass(stored),
    /** Replaces top-level fields of the spec. */
    async edit(spec: object) {
      world.apply({ ...stored, spec: { ...stored.spec, ...spec } });
      await world.settle();
    },
    deleted: () =>
      world.log.filter((line) => line.startsWith('deleted ')).map((line) => line.slice('deleted '.length)),
  };
}

/** A ServingStack under a Stack Input with these fields. `use` changes the Input. */
export async function stack(
  spec: object = {},
  fields: object = {},
  prepare: (world: World) => unknown = () => {},
) {
  const set = (world: World, next: object) =>
    (world.pipelines.ServingStack = [input('Stack', { status: STATUS, ...next })]);
  const result = await settled(servingStack(spec), (world) => {
    set(world, fields);
    prepare(world);
  });
  async function use(next: object) {
    set(result.world, next);
    await result.world.settle();
  }
  return { ...result, use };
}
