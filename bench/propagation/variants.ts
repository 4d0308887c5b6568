import { INPUT_API_VERSION } from '../../src/function/names.ts';
import { allowDirectGateways } from '../../testkit/plane/gateways.ts';
import { type KubeObject, type Plane, readManifests } from '../../testkit/plane/index.ts';

export const VARIANTS = ['no-gate', 'gate-alone', 'ours'] as const;
/** Set-ups that are faster than the default: `propagation.watch`, and a Gateway that is composed directly. */
export const FASTER = ['watch', 'direct'] as const;
export type Variant = (typeof VARIANTS)[number] | (typeof FASTER)[number];

export const isBaseline = (variant: Variant) => variant === 'no-gate' || variant === 'gate-alone';

export const TITLES: Record<Variant, string> = {
  'no-gate': 'No gate',
  'gate-alone': 'The gate alone',
  ours: 'This function',
  watch: 'With watch',
  direct: 'Composed directly',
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
    input: { ...input, ...overrides },
    ...settings,
  };
  const pipeline = [{ step, functionRef: { name: STEP }, input: wrapped }];
  return { ...composition, metadata: { name }, spec: { ...spec, pipeline } };
}

function compositions(variant: Variant, padded: boolean): KubeObject[] {
  const name = compositionOf(variant, padded);
  const stack = `${name}-stack`;
  // The same two XRs carry the address of a direct Gateway, so that the times compare.
  const gate =
    variant === 'direct'
      ? { input: { apiVersion: INPUT_API_VERSION, kind: 'Gate', address: { holdSeconds: 0 } } }
      : {};
  return [
    wrap('inference-cluster-gateway', name, { variant }, { compositionRef: { name: stack } }),
    wrap('serving-stack-gateway', stack, {
      variant,
      paddingManifests: padded ? PADDING_MANIFESTS : 0,
      ...gate,
    }),
  ];
}

/** Starts the test-only step, and applies a Composition for each variant, plain and padded. */
export async function installVariants(plane: Plane): Promise<void> {
  await plane.startFunction(STEP, 'bench/propagation/step.ts');
  await plane.applyConfiguration(
    VARIANTS.flatMap((variant) => [...compositions(variant, false), ...compositions(variant, true)]),
  );
}

/** After `installVariants`. `watch` also needs the provider's flag. */
export async function installFasterVariants(plane: Plane): Promise<void> {
  await allowDirectGateways(plane);
  await plane.applyConfiguration(FASTER.flatMap((variant) => compositions(variant, false)));
}
