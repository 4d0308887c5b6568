// test/cli renders each example with the real Crossplane CLI, which needs Go. This checks the same expected.yaml
// against one pass of the function alone.
import { existsSync } from 'node:fs';
import { compositionOf, exampleFile, EXAMPLES, RENDERED_AT } from '../../../testkit/examples/examples.ts';
import { STAND_INS } from '../../../testkit/examples/stand-ins.ts';
import { inProcess } from '../../../testkit/model/index.ts';
import { runPipeline } from '../../../testkit/model/pipeline.ts';
import { readManifests } from '../../../testkit/plane/configuration.ts';

const KEY = 'crossplane.io/composition-resource-name';

const UID = '00000000-0000-4000-8000-000000000001';

const read = (example: string, file: string): any[] =>
  existsSync(exampleFile(example, file)) ? readManifests(`examples/${example}/${file}`) : [];

const selects = ({ kind, matchName, matchLabels }: any, { metadata, ...resource }: any) =>
  resource.kind === kind &&
  (matchLabels
    ? Object.entries(matchLabels.labels).every(([key, value]) => metadata.labels?.[key] === value)
    : metadata.name === matchName);

function onePass(example: string) {
  const [xr] = read(example, 'xr.yaml');
  const observed = {
    // The CLI gives the XR a UID, as a control plane would.
    composite: { resource: { ...xr, metadata: { ...xr.metadata, uid: UID } } },
    resources: Object.fromEntries(
      read(example, 'observed.yaml').map((resource) => [resource.metadata.annotations[KEY], { resource }]),
    ),
  };
  const steps = readManifests(compositionOf(example))[0].spec.pipeline.map(({ functionRef, input }: any) => {
    const standIn = STAND_INS[functionRef.name];
    if (!standIn) return input;
    return (_: unknown, desired: any) =>
      standIn(observed.resources, desired.resources, { input, observed, desired } as any);
  });
  return runPipeline(
    steps,
    observed,
    (request) => inProcess(request, Date.parse(RENDERED_AT)),
    (selector) => read(example, 'required.yaml').filter((resource) => selects(selector, resource)),
  );
}

test.each(EXAMPLES)('%s composes what its expected.yaml says', async (example) => {
  const [xr, ...composed] = read(example, 'expected.yaml');
  const { desired, conditions } = await onePass(example);

  const { conditions: expectedConditions, ...status } = xr.status;
  expect(desired.composite.resource.status ?? {}).toEqual(status);
  expect(expectedConditions).toEqual(
    expect.arrayContaining(conditions.map((condition) => expect.objectContaining(condition))),
  );
  expect(Object.keys(desired.resources).sort()).toEqual(
    composed.map(({ metadata }) => metadata.annotations[KEY]).sort(),
  );
  for (const expected of composed) {
    const { resource } = desired.resources[expected.metadata.annotations[KEY]];
    // Crossplane adds to the metadata.
    expect(expected).toMatchObject(resource);
    expect(resource.spec).toEqual(expected.spec);
  }
});
