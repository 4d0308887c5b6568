// Remakes fixtures/ from v0.1.0: its own examples, function and model of the providers, run until nothing changes.
// Usage: testkit/plane/tools/release.sh 9ff6671 && npx tsx test/unit/upgrade/record.ts
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { releaseCheckout } from '../../../testkit/plane/install/packages.ts';
import { KEY, pass, type State } from './replay.ts';

const release = (path: string) => join(releaseCheckout('v0.1.0'), path);
const { handle } = await import(release('src/protocol/handle.ts'));
const { Providers, gateways } = await import(release('test/model/providers.ts'));

const read = (path: string): any[] =>
  existsSync(release(path))
    ? parseAllDocuments(readFileSync(release(path), 'utf8')).map((document) => document.toJS())
    : [];

function pipelineOf(example: string, xr: any): any[] {
  const [xrd] = read(`package/configuration/xrds/${xr.kind.toLowerCase()}.yaml`);
  const { name } = xr.spec.crossplane?.compositionRef ?? xrd?.spec.defaultCompositionRef ?? {};
  const [own] = read(`examples/${example}/composition.yaml`);
  return (own ?? read(`package/configuration/compositions/${name}.yaml`)[0]).spec.pipeline;
}

function runToRest(example: string) {
  const [xr] = read(`examples/${example}/xr.yaml`);
  const pipeline = pipelineOf(example, xr);
  const observed = Object.fromEntries(
    read(`examples/${example}/observed.yaml`).map((each) => [each.metadata.annotations[KEY], each]),
  );
  // A resource is Ready and a Gateway has an address, unless the example says otherwise.
  const providers = new Providers();
  for (const [key, { status }] of Object.entries<any>(observed)) {
    const waits = status?.conditions?.some((each: any) => each.type === 'Ready' && each.status === 'False');
    if (waits && !key.endsWith('-observer')) providers.unready.add(key);
  }
  providers.gateway = ({ metadata }: any) =>
    observed[metadata.annotations[KEY].replace(/-observer$/, '')]?.status?.atProvider?.manifest?.status ??
    gateways.serving('203.0.113.10');

  xr.metadata.generation = 1;
  const required = read(`examples/${example}/required.yaml`);
  let state: State = { now: Date.parse('2030-01-01T00:00:00Z'), xr, resources: observed, required };
  if (example === 'modelplane-gate') state.modelplane = observed;
  for (let passes = 0; passes < 40; passes++) {
    // An hour apart, so that every short wait has ended.
    const next = pass(handle, pipeline, { ...state, now: state.now + 3_600_000 });
    for (const resource of Object.values(next.resources)) {
      const withoutQuery = { ...resource, spec: { ...resource.spec, readiness: undefined } };
      providers.report(withoutQuery, next.now);
      resource.status = withoutQuery.status;
    }
    if (JSON.stringify({ ...next, now: 0 }) === JSON.stringify({ ...state, now: 0 }))
      return { pipeline, ...next };
    state = next;
  }
  throw new Error(`${example} never came to rest.`);
}

/** JSON with a line for each field, and for each composed resource. */
function format({ resources, ...rest }: State): string {
  const lines = (object: object) =>
    Object.entries(object)
      .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`)
      .join(',\n');
  return `{\n${lines(rest)},\n"resources": {\n${lines(resources)}\n}}\n`;
}

for (const example of readdirSync(release('examples'))) {
  if (!existsSync(release(`examples/${example}/xr.yaml`))) continue;
  writeFileSync(new URL(`fixtures/${example}.json`, import.meta.url), format(runToRest(example)));
}
