import fc from 'fast-check';
import { clone } from '../../../testkit/model/index.ts';

type Path = string[];

const NAMES = ['__proto__', 'constructor', 'toString', '', 'gateway', 'True', 'False', 'Ready', 'Object'];
const TEXTS = ['\0', '\u{1F600}', '::', '{', '- *a', 'a: [', '9999-99-99T00:00:00Z', 'x'.repeat(5000)];

const values = fc.oneof(
  fc.constantFrom<unknown>(undefined, null, true, false, 0, -1, 0.5, 1e308, [], {}, [null], [[]], [{}]),
  fc.constantFrom(...NAMES, ...TEXTS),
  fc.jsonValue({ maxDepth: 2 }),
);

function pathsIn(value: unknown, path: Path): Path[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [[...path, key], ...pathsIn(child, [...path, key])]);
}

/** The places in a request that hold a Struct. */
function structsIn({ observed, desired, requiredResources }: any): Path[] {
  const resources = (name: string, state: any) => [
    [name, 'composite', 'resource'],
    ...Object.keys(state.resources).map((key) => [name, 'resources', key, 'resource']),
  ];
  const answers = Object.entries<any>(requiredResources).flatMap(([key, { items }]) =>
    Object.keys(items).map((index) => ['requiredResources', key, 'items', index, 'resource']),
  );
  return [['input'], ...resources('observed', observed), ...resources('desired', desired), ...answers];
}

const at = (root: any, path: Path) => path.reduce((value, key) => value?.[key], root);

/** `request` with a few fields removed, replaced, or cut short. The envelope stays sound. */
export function damagedJson(request: any): fc.Arbitrary<{ request: any; paths: Path[] }> {
  const paths = structsIn(request).flatMap((root) => pathsIn(at(request, root), root));
  const edit = fc.record({
    path: fc.noBias(fc.nat(paths.length - 1)).map((index) => paths[index]!),
    value: values,
    cut: fc.option(fc.nat(), { freq: 2 }),
  });
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => {
    const damaged = clone(request);
    for (const { path, value, cut } of edits) {
      const [parent, key] = [at(damaged, path.slice(0, -1)), path.at(-1)!];
      if (typeof parent !== 'object' || parent === null) continue;
      const old = parent[key];
      const cuts = cut !== null && typeof old === 'string';
      parent[key] = cuts ? old.slice(0, cut % (old.length + 1)) : structuredClone(value);
    }
    return { request: clone(damaged), paths: edits.map(({ path }) => path) };
  });
}

/** `sound` with a byte changed, a stretch removed or repeated, or its end missing. */
export function damagedBytes(sound: Buffer): fc.Arbitrary<Buffer> {
  const place = fc.noBias(fc.nat(sound.length - 1));
  const spliced = (end: number, resume: number) =>
    Buffer.concat([sound.subarray(0, end), sound.subarray(Math.max(0, resume))]);
  const changed = fc.tuple(place, fc.nat(255)).map(([to, byte]) => Buffer.from(sound).fill(byte, to, to + 1));
  return fc.oneof(
    // The others mostly break the outermost framing, and never reach a step.
    { weight: 6, arbitrary: changed },
    fc.tuple(place, fc.integer({ min: -64, max: 64 })).map(([end, shift]) => spliced(end, end + shift)),
    place.map((end) => sound.subarray(0, end)),
  );
}
