// recorded.json holds composed resources as the test control plane stored them, with Crossplane 2.4.3 and
// provider-kubernetes 1.3.1. A stand-in wrote the Release's status.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { carryForward } from '../../../src/resources/carry.ts';
import { ResourceView } from '../../../src/resources/views/resource.ts';
import { footprintOf, usageFootprint } from '../../../src/steps/stack/install/footprint.ts';
import { withField } from '../../../src/util/json-edit.ts';
import { sizeOf } from '../../../src/util/size.ts';
import { callOf, objects, SEED } from '../protocol/support.ts';

const recorded = JSON.parse(readFileSync(new URL('recorded.json', import.meta.url), 'utf8'));

/** As the step renders it: with no default, and before it gets its mark. */
function rendered(observed: any): any {
  const added = [
    'spec.watch',
    'spec.readiness',
    'spec.managementPolicies',
    'spec.forProvider.deletionPropagationPolicy',
    'spec.forProvider.manifest.metadata.annotations',
    'metadata.labels',
    'metadata.namespace',
  ].map((path) => path.split('.'));
  added.push(['metadata', 'annotations', 'crossplane.io/external-name']);
  return added.reduce(
    (rest, path) => withField(rest, path, undefined),
    carryForward(ResourceView.of(observed)),
  );
}

test.each(Object.entries<any>(recorded))(
  'the footprint of %s is no less than it takes, and not far more',
  (key, observed) => {
    const { apiVersion, kind, metadata } = observed;
    const real = sizeOf({
      [key]: observed,
      reference: { apiVersion, kind, name: metadata.name },
    }).encodedBytes;
    const { requestBytes, responseBytes } =
      kind === 'Usage' ? usageFootprint(key) : footprintOf({ key, resource: rendered(observed) });
    expect(requestBytes).toBeGreaterThanOrEqual(real);
    // The role is the furthest off, as managedFields do not name the keys inside its list of rules.
    expect(requestBytes).toBeLessThan(1.6 * real);
    expect(responseBytes).toBeGreaterThanOrEqual(
      key.length + sizeOf(carryForward(ResourceView.of(observed))).encodedBytes,
    );
  },
);

test('the size of a value is what it takes in a request', () => {
  // The SDK leaves an empty key out, where Crossplane writes it.
  const values = objects.filter((value) => !JSON.stringify(value).includes('"":'));
  const property = fc.property(values, (value) => {
    expect(callOf({ input: { value } }).input.bytesAt('value')).toBe(sizeOf(value).encodedBytes);
  });
  fc.assert(property, { seed: SEED });
});
