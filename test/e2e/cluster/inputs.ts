import { readdirSync } from 'node:fs';
import {
  type KubeObject,
  type Plane,
  readManifests,
  shippedConfiguration,
} from '../../../testkit/plane/index.ts';
import { projectFile } from '../../../testkit/plane/system/tools.ts';

const API_VERSION = 'servingstack.fn.crossplane.io/v1alpha1';

/** The Inputs of the Compositions that we ship, and of the examples. */
function inputs(): KubeObject[] {
  const examples = readdirSync(projectFile('examples'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('composition.yaml'))
    .flatMap((file) => readManifests(`examples/${file}`));
  return [...shippedConfiguration(), ...examples]
    .flatMap(({ spec }) => spec.pipeline ?? [])
    .map(({ input }) => input)
    .filter((input) => input?.apiVersion === API_VERSION);
}

export async function inputCrdsAreAccepted(plane: Plane): Promise<void> {
  await plane.installCrds(projectFile('package/input'));
  const stored = new Set<string>();
  for (const [index, input] of inputs().entries()) {
    const object = await plane.kube.apply({ ...input, metadata: { name: `input-${index}` } });
    // What a schema lacks would be refused or pruned.
    expect(object).toMatchObject(input);
    stored.add(object.kind);
  }
  expect([...stored].sort()).toEqual([
    'ApiKey',
    'Cluster',
    'ClusterSet',
    'Gate',
    'Pool',
    'Route',
    'Service',
    'Stack',
  ]);

  const wrong = { apiVersion: API_VERSION, kind: 'Gate', metadata: { name: 'wrong' } };
  await expect(plane.kube.apply({ ...wrong, propagation: { steadyPollSeconds: -1 } })).rejects.toThrow(
    /422.*propagation.steadyPollSeconds/,
  );
}
