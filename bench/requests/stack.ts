// The request for a ServingStack at rest, under the full Composition as shipped.
// The model runs the real function until the stack settles, so the request follows any change to the steps.
import assert from 'node:assert/strict';
import { Ready, Status } from '@crossplane-org/function-sdk-typescript';
import { stringify } from 'yaml';
import { configMap, crd, gateways, servingStack, shippedInput, World } from '../../testkit/model/index.ts';
import { decodeResponse } from '../../testkit/support/server.ts';
import { asStored } from './stored.ts';

const ADDRESS = '203.0.113.10';
/** Sized like the three CRDs of the Inference Extension: 7 to 11 KB each as JSON, mostly descriptions. */
const CRD_SECTIONS = { pools: 7, previewpools: 6, objectives: 4 };

function crdOf(plural: string, group: string, sections: number): object {
  const describe = (name: string) => `${name} is a setting of ${plural}, with\na default and a range.\n`;
  const objectOf = (count: number, name: string, child: (name: string) => object) => {
    const names = Array.from({ length: count }, (_, index) => `${name}${index}`);
    const properties = Object.fromEntries(names.map((each) => [each, child(each)]));
    return { type: 'object', description: describe(name), required: names.slice(0, 1), properties };
  };
  const leaf = (name: string) => ({ type: 'string', maxLength: 253, description: describe(name).repeat(4) });
  const spec = objectOf(sections, 'section', (name) => objectOf(4, `${name}Field`, leaf));
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  const bare = crd(plural, group);
  return { ...bare, spec: { ...bare.spec, versions: [{ name: 'v1', served: true, storage: true, schema }] } };
}

function crdsIn(name: string): object {
  const texts = Object.entries(CRD_SECTIONS).map(([plural, sections]) =>
    stringify(crdOf(plural, `${name}.example.org`, sections)),
  );
  return configMap(name, { 'manifests.yaml': texts.join('---\n') });
}

/** The Composition's own components again, under names of their own. The Gateway stays one. */
function copyOf(components: any[], copy: number): any[] {
  const rename = (name: string) => `${name}-${copy}`;
  const envoy = { chart: 'gateway-helm', repository: 'oci://docker.io/envoyproxy', version: 'v1.8.1' };
  return components
    .filter(({ name }) => name !== 'gateway')
    .map(({ name, dependsOn, manifests, manifestsFrom, ...rest }) => ({
      ...(name === 'envoy-gateway' && envoy),
      ...rest,
      name: rename(name),
      dependsOn: dependsOn?.map(rename),
      manifests: manifests?.map((each: any) => ({
        ...each,
        metadata: { ...each.metadata, name: rename(each.metadata.name) },
      })),
      manifestsFrom: manifestsFrom && { configMapRef: { name: rename(manifestsFrom.configMapRef.name) } },
    }));
}

/** With `copies`, the stack has its components that many times more. */
export async function steadyStack(copies = 0): Promise<any> {
  const input = shippedInput('serving-stack-full');
  const own = [...input.components];
  for (let copy = 1; copy <= copies; copy++) input.components.push(...copyOf(own, copy));

  const world = new World();
  world.pipelines.ServingStack = [input];
  world.providers.gateway = gateways.serving(ADDRESS);
  for (const { manifestsFrom } of input.components)
    if (manifestsFrom) world.apply(crdsIn(manifestsFrom.configMapRef.name));
  const xr = world.apply(servingStack());
  await world.settle();
  return asStored(world.lastPass(xr).request);
}

/** Throws unless the answer keeps every observed resource as it is, finds all ready and gives the address. */
export function assertWholeJob(request: any, answer: Buffer): void {
  const { desired, conditions, results } = decodeResponse(answer);
  assert.deepEqual(results, []);
  for (const type of ['GatewayReady', 'ComponentsReady']) {
    const { status, reason } = conditions.find((condition) => condition.type === type) ?? {};
    assert.deepEqual([type, status, reason], [type, Status.STATUS_CONDITION_TRUE, 'Available']);
  }
  assert.equal(desired?.composite?.resource?.status.gateway.address, ADDRESS);
  assert.deepEqual(Object.keys(desired.resources).sort(), Object.keys(request.observed.resources).sort());
  for (const [key, { resource, ready }] of Object.entries(desired.resources)) {
    assert.equal(ready, Ready.READY_TRUE, key);
    const defaults = resource?.spec?.forProvider && { managementPolicies: ['*'] };
    assert.deepEqual({ ...defaults, ...resource?.spec }, request.observed.resources[key].resource.spec, key);
  }
}
