// The function and its Compositions, as they are today and as they were released.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { parse } from 'yaml';
import { handle } from '../../src/protocol/handle.ts';
import { runStep } from '../../src/steps/run.ts';
import { buildRelease, LAST_RELEASE, type Release, ROOT } from './release-build.ts';
import { throughCodec, withoutCodec } from './transport.ts';
import { clone } from './values.ts';

export type Version = ReturnType<typeof versionIn>;

function versionIn(folder: string, code: { handle: typeof handle; runStep: typeof runStep }) {
  const inputs = new Map<string, any>();
  return {
    inProcess: throughCodec(code.handle),
    direct: withoutCodec(code.runStep),
    /** The Input of a Composition as shipped. Callers share it, so do not edit it. */
    inputOf(name: string): any {
      const file = () => join(folder, 'package/configuration/compositions', `${name}.yaml`);
      if (!inputs.has(name)) inputs.set(name, parse(readFileSync(file(), 'utf8')).spec.pipeline[0].input);
      return inputs.get(name);
    },
  };
}

const built: Partial<Record<Release, Version>> = {};

export function released(release = LAST_RELEASE): Version {
  if (built[release]) return built[release];
  const { folder, bundle } = buildRelease(release);
  const code = createRequire(import.meta.url)(bundle);
  // In v0.1.0, a Call's desired state is named `earlier`.
  const runReleasedStep = (call: any) => code.runStep({ ...call, earlier: call.desired });
  return (built[release] = versionIn(folder, { handle: code.handle, runStep: runReleasedStep }));
}

/** Today's code, unless MODEL_RELEASE=1 puts the last release in its place. */
export const underTest = process.env.MODEL_RELEASE ? released() : versionIn(ROOT, { handle, runStep });

export const { inProcess } = underTest;

export const shippedInput = (name: string): any => clone(underTest.inputOf(name));
