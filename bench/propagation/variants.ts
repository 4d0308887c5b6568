// Baselines that a test-only step makes out of our function. The end-to-end tests use them too.
import { type KubeObject, type Plane, readManifests } from '../../testkit/plane/index.ts';

const BASELINES = ['no-gate', 'gate-alone'] as const;
export type Baseline = (typeof BASELINES)[number];

const STEP = 'test-only-step';

/** The name of a baseline's Composition for an InferenceCluster. */
export const compositionOf = (baseline: Baseline) => `inference-cluster-${baseline}`;

/** A shipped Composition, with its step wrapped in the test-only one. */
function wrap(file: string, name: string, baseline: Baseline, overrides: object = {}): KubeObject {
  const [{ spec, ...composition }] = readManifests(`package/configuration/compositions/${file}.yaml`);
  const [{ step, input }] = spec.pipeline;
  const wrapped = {
    apiVersion: 'test.invalid/v1',
    kind: 'Variant',
    baseline,
    input: { ...input, ...overrides },
  };
  const pipeline = [{ step, functionRef: { name: STEP }, input: wrapped }];
  return { ...composition, metadata: { name }, spec: { ...spec, pipeline } };
}

function compositions(baseline: Baseline): KubeObject[] {
  const stack = `serving-stack-${baseline}`;
  return [
    wrap('inference-cluster-gateway', compositionOf(baseline), baseline, { compositionRef: { name: stack } }),
    wrap('serving-stack-gateway', stack, baseline),
  ];
}

/** Starts the test-only step, and applies the Compositions of each baseline. */
export async function installVariants(plane: Plane): Promise<void> {
  await plane.startFunction(STEP, 'bench/propagation/step.ts');
  await plane.applyConfiguration(BASELINES.flatMap(compositions));
}
