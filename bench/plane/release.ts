// The last release's function, beside today's on one plane.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { KubeObject, Plane } from '../../testkit/plane/index.ts';
import { releaseCheckout } from '../../testkit/plane/install/packages.ts';
import { defineFunction } from '../../testkit/plane/programs/function.ts';

const FUNCTION = 'release';
const COMPOSITIONS = ['inference-cluster-gateway', 'serving-stack-gateway', 'serving-pool', 'model-route'];

/** The name that one of the release's Compositions has on the plane. */
export const released = (composition: string) => `release-${composition}`;

function compositionIn(checkout: string, name: string): KubeObject {
  const composition = parse(
    readFileSync(join(checkout, `package/configuration/compositions/${name}.yaml`), 'utf8'),
  );
  const [{ functionRef, input }] = composition.spec.pipeline;
  functionRef.name = FUNCTION;
  if (input.compositionRef) input.compositionRef.name = released(input.compositionRef.name);
  return { ...composition, metadata: { name: released(name) } };
}

export async function installRelease(plane: Plane): Promise<void> {
  const checkout = releaseCheckout();
  const program = defineFunction(plane.site, plane.tls.server, FUNCTION, join(checkout, 'dist/main.js'));
  await program.start();
  await plane.registerFunction(FUNCTION, program.address);
  await plane.applyConfiguration(COMPOSITIONS.map((name) => compositionIn(checkout, name)));
}
