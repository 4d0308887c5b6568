// The quick twin of test/e2e/upgrade.test.ts. What the last release left for each of its examples is the observed
// state, and today's function runs on it. record.ts makes the fixtures.
import { readdirSync, readFileSync } from 'node:fs';
import { handle } from '../../../src/protocol/handle.ts';
import { withField } from '../../../src/util/json-edit.ts';
import type { JsonObject } from '../../../src/util/json.ts';
import { compositionOf } from '../../../testkit/examples/examples.ts';
import { readManifests } from '../../../testkit/plane/configuration.ts';
import { pass, type State } from './replay.ts';

const fixtures = new URL('fixtures/', import.meta.url);
const EXAMPLES = readdirSync(fixtures).map((file) => file.replace('.json', ''));
const released = (example: string) => JSON.parse(readFileSync(new URL(`${example}.json`, fixtures), 'utf8'));
const todaysPipeline = (example: string) => readManifests(compositionOf(example))[0].spec.pipeline;

/** An upgrade closes a load balancer, which moves and rolls nothing. steps/exposure.test.ts checks the ranges. */
const withoutRanges = (spec: JsonObject) =>
  withField(spec, ['provider', 'kubernetes', 'envoyService', 'loadBalancerSourceRanges'], undefined);

/** The one change to an installed chart. A test below checks it. */
const withoutCertificate = (values: JsonObject = {}) =>
  withField(values, ['controller', 'mutatingWebhook'], undefined);

/** The fields whose change would delete something, move it, upgrade a chart or roll a proxy. */
function essentials({ apiVersion, kind, metadata, spec = {} }: any) {
  const { manifest, chart, values, set, valuesFrom, namespace } = spec.forProvider ?? {};
  return {
    identity: [apiVersion, kind, metadata.namespace, metadata.name],
    cluster: spec.providerConfigRef,
    credentials: [spec.credentials, spec.identity, spec.secrets],
    usage: [spec.of, spec.by],
    composition: spec.crossplane?.compositionRef,
    target: manifest && [
      manifest.apiVersion,
      manifest.kind,
      manifest.metadata.namespace,
      manifest.metadata.name,
    ],
    proxy: ['EnvoyProxy', 'Gateway', 'GatewayClass'].includes(manifest?.kind)
      ? withoutRanges(manifest.spec)
      : undefined,
    release: chart && {
      name: metadata.annotations['crossplane.io/external-name'],
      namespace,
      chart,
      values: chart.name === 'ai-gateway-helm' ? withoutCertificate(values) : values,
      set,
      valuesFrom,
    },
  };
}

/** Of the resources that the release had. A dropped one is undefined. */
const kept = (before: State, { resources }: State) =>
  Object.fromEntries(
    Object.keys(before.resources).map((key) => [key, resources[key] && essentials(resources[key])]),
  );

/** Removal takes several passes and a hold takes time, so these are many, and far apart. */
function replay(before: State, pipeline: any[]): State[] {
  const states = [pass(handle, pipeline, before)];
  while (states.length < 5) {
    const last = states.at(-1)!;
    states.push(pass(handle, pipeline, { ...last, now: last.now + 3_600_000 }));
  }
  return states;
}

function expectUndisturbed(before: State, pipeline: any[]): void {
  const { conditions, ...status } = before.xr.status;
  const holding = conditions.filter((each: any) => each.status === 'True').map(({ type }: any) => type);
  for (const after of replay(before, pipeline)) {
    expect(kept(before, after)).toEqual(kept(before, before));
    expect(after.xr.status).toMatchObject(status);
    // Ready may wait for a resource that is new.
    for (const { type, status, reason } of after.xr.status.conditions) {
      expect(reason).not.toBe('Conflict');
      if (type !== 'Ready' && holding.includes(type))
        expect({ type, status }).toEqual({ type, status: 'True' });
    }
  }
}

test.each(EXAMPLES)("%s is undisturbed under the release's Composition", (example) => {
  const { pipeline, ...before } = released(example);
  expectUndisturbed(before, pipeline);
});

// That example's own Composition states a chart's version, and now states a later one.
test.each(EXAMPLES.filter((example) => example !== 'private-mirror'))(
  "%s is undisturbed under today's Composition",
  (example) => expectUndisturbed(released(example), todaysPipeline(example)),
);

test.each(['full-stack', 'modelplane-stack'])(
  "%s gets a renewed certificate from today's Composition, and is told so under the release's",
  (example) => {
    const { pipeline, ...before } = released(example);
    const [stale, mended] = [pipeline, todaysPipeline(example)].map((each) => {
      const { resources, xr } = replay(before, each).at(-1)!;
      const { message } = xr.status.conditions.find(({ type }: any) => type === 'ComponentsReady');
      return { ...resources['ai-gateway'].spec.forProvider, message };
    });
    expect(stale.values).toBeUndefined();
    expect(stale.message).toContain('set its value controller.mutatingWebhook.certManager.enable to true');
    expect(mended.values.controller.mutatingWebhook.certManager).toEqual({ enable: true });
    expect(mended.message).not.toContain('certificate');
    expect(mended.message).toMatch(/no more fixes.*ai-gateway v0\.7\.0/);
  },
);

test('a Composition that states a later version does upgrade that chart, and changes nothing else', () => {
  const before = released('private-mirror');
  const [after] = replay(before, todaysPipeline('private-mirror'));
  const [{ 'envoy-gateway': old, ...others }, { 'envoy-gateway': upgraded, ...othersNow }] = [
    before,
    after,
  ].map((state) => kept(before, state));
  expect(old.release.chart.version).toBe('v1.8.1');
  expect(upgraded.release.chart.version).toBe('v1.10.0');
  expect(othersNow).toEqual(others);
});

test('the fixtures hold an installed full stack with its address, and a route with its endpoint', () => {
  const { xr, resources } = released('full-stack');
  expect(Object.values(resources).filter(({ kind }: any) => kind === 'Release')).toHaveLength(8);
  expect(xr.status.gateway.address).toBe('203.0.113.10');
  expect(released('route').xr.status.endpoints).toContainEqual(expect.objectContaining({ ready: true }));
});
