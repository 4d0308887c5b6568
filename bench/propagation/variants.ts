import { type KubeObject, type Plane, readManifests } from '../../testkit/plane/index.ts';

export const VARIANTS = ['no-gate', 'gate-alone', 'ours'] as const;
export type Variant = (typeof VARIANTS)[number];

export const TITLES: Record<Variant, string> = {
  'no-gate': 'No gate',
  'gate-alone': 'The gate alone',
  ours: 'This function',
};

const STEP = 'test-only-step';
const PADDING_MANIFESTS = 14;

/** The name of a variant's Composition for an InferenceCluster. */
export const compositionOf = (variant: Variant, padded = false) => `${variant}${padded ? '-padded' : ''}`;

/** A shipped Composition, with its step wrapped in the test-only one. */
function wrap(file: string, name: string, settings: object, overrides: object = {}): KubeObject {
  const [{ spec, ...composition }] = readManifests(`package/configuration/compositions/${file}.yaml`);
  const [{ step, input }] = spec.pipeline;
  const wrapped = {
    apiVersion: 'test.invalid/v1',
    kind: 'Variant',
    ...settings,
    input: { ...input, ...overrides },
  };
  const pipeline = [{ step, functionRef: { name: STEP }, input: wrapped }];
  return { ...composition, metadata: { name }, spec: { ...spec, pipeline } };
}

function compositions(variant: Variant, padded: boolean): KubeObject[] {
  const name = compositionOf(variant, padded);
  const stack = `${name}-stack`;
  return [
    wrap('inference-cluster-gateway', name, { variant }, { compositionRef: { name: stack } }),
    wrap('serving-stack-gateway', stack, { variant, paddingManifests: padded ? PADDING_MANIFESTS : 0 }),
  ];
}

/** Starts the test-only step, and applies a Composition for each variant, plain and padded. */
export async function installVariants(plane: Plane): Promise<void> {
  await plane.startFunction(STEP, 'bench/propagation/step.ts');
  await plane.applyConfiguration(
    VARIANTS.flatMap((variant) => [...compositions(variant, false), ...compositions(variant, true)]),
  );
}
