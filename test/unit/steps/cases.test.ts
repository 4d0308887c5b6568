// Plays test/fixtures/cases.yaml, whose head explains the format, and listeners.yaml.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { conditionOf, input, servingStack, World } from '../../../testkit/model/index.ts';

const cases = ['cases', 'listeners'].flatMap(
  (name) =>
    parse(readFileSync(new URL(`../../fixtures/${name}.yaml`, import.meta.url), 'utf8'), { merge: true })
      .cases,
);

test.each<any>(cases)('$name', async ({ steps }) => {
  const world = new World();
  world.pipelines.ServingStack = [input('Stack', { status: { url: 'status.gateway.url' } })];
  const xr = world.apply(servingStack());
  const { providers } = world;
  const isReady = () => conditionOf(xr, 'Ready')?.status === 'True';
  const written = () =>
    JSON.stringify([xr.status, Object.values(world.resourcesOf(xr)).map(({ spec }) => spec)]);

  for (const { expect: { says = '', fatal, ...wanted } = {} as any, ...step } of steps) {
    const before = written();
    providers.gateway = step.gateway ?? providers.gateway;
    providers.gatewayGeneration = step.generation ?? providers.gatewayGeneration;
    providers.unready.clear();
    providers.errors.clear();
    for (const key of step.unready ?? []) providers.unready.add(key);
    for (const key of step.syncError ? ['gateway', 'gateway-observer'] : [])
      providers.errors.set(key, step.syncError);
    world.apply({ ...xr, spec: { ...xr.spec, ...step.spec } });
    await world.settle(step.after, () => expect(isReady() && !xr.status.gateway?.address).toBe(false));

    const { reason, message } = conditionOf(xr, 'GatewayReady');
    const { address = null, url = null } = xr.status.gateway ?? {};
    expect({ address, url, ready: isReady(), reason, quiet: written() === before }).toMatchObject(wanted);
    expect(message).toContain(says);
    expect(world.lastPass(xr).fatal).toEqual(fatal && expect.stringContaining(fatal));
    expect(world.log.filter((line) => line.startsWith('deleted'))).toEqual([]);
  }
});
