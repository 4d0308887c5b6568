import { answer, composing, entry, field } from './support.ts';
import type { CallInput } from '../../../src/function/call.ts';
import { LIMITS } from '../../../src/util/limits.ts';

const repeated = (unit: Buffer, count: number) => Buffer.alloc(unit.length * count, unit);

/** Map entries that have no value, each under a key of its own. */
function distinct(number: number, count: number): Buffer {
  const unit = field(number, field(1, '00000'));
  const bytes = repeated(unit, count);
  for (let index = 0; index < count; index++) {
    bytes.write(index.toString(36).padStart(5, '0'), index * unit.length + 4);
  }
  return bytes;
}

/** Requests that consist of one small thing, repeated `count` times. */
const FLOODS: Record<string, (count: number) => Buffer> = {
  'required items': (count) => entry(8, 'routes', repeated(field(1), count)),
  'required resources': (count) => distinct(8, count),
  'required schemas': (count) => distinct(9, count),
  'observed resources': (count) => field(2, distinct(2, count)),
  'desired resources': (count) => field(3, distinct(2, count)),
  'unknown fields of the request': (count) => repeated(field(15), count),
  'unknown fields of a desired resource': (count) => field(3, entry(2, 'a', repeated(field(15), count))),
  'keys of the Input': (count) => field(4, distinct(1, count)),
  'maps in a list': (count) => field(4, entry(1, 'kind', field(6, repeated(field(1, field(5)), count)))),
};

const REFUSED = [{ reason: 'LimitExceeded', message: expect.stringContaining('decodedValues') }];
const readKind = (call: CallInput) => (call.input.get('kind'), {});
// A field of a message counts as four values.
const tooMany = (name: string) => LIMITS.decodedValues / (/keys|maps/.test(name) ? 1 : 4) + 1;

test.each(Object.entries(FLOODS))('a request with too many %s is refused', (name, flood) => {
  expect(answer(flood(100), readKind).response.results).toEqual([]);
  expect(answer(flood(tooMany(name)), readKind).response.results).toMatchObject(REFUSED);
});

test('so is the largest request, filled with 8 million empty items', () => {
  const items = FLOODS['required items']!(LIMITS.requestBytes / 2 - 50);
  expect(answer(items).response.results).toMatchObject(REFUSED);
});

test('a request that only the flag lets in may hold more, in proportion', () => {
  const items = FLOODS['required items']!(LIMITS.decodedValues / 4 + 1);
  const padding = field(99, Buffer.alloc(LIMITS.requestBytes));
  expect(answer(items).response.results).toMatchObject(REFUSED);
  expect(answer(Buffer.concat([items, padding])).response.results).toEqual([]);
});

test('a long string counts each time that another path decodes it, and not when one path is repeated', () => {
  let value = field(3, Buffer.alloc(LIMITS.requestBytes / 2, 'x'));
  for (let level = 0; level < 20; level++) value = field(5, entry(1, 'a', value));
  const request = field(4, entry(1, 'a', value));
  const reading = (lengthOf: (read: number) => number) => (call: CallInput) => {
    for (let read = 1; read <= 20; read++) call.input.get(...Array(lengthOf(read)).fill('a'));
    return {};
  };
  const [samePath, eachPath] = [reading(() => 1), reading((read) => read)];
  expect(answer(request, samePath).response.results).toEqual([]);
  expect(answer(request, eachPath).response.results).toMatchObject(REFUSED);
});

test('a plan that would encode to terabytes is stopped at the limit', () => {
  let shared: any = 'x';
  for (let level = 0; level < 40; level++) shared = [shared, shared];
  expect(answer({}, composing({ shared })).response.results).toMatchObject([
    { reason: 'LimitExceeded', message: expect.stringContaining(`${LIMITS.responseBytes} bytes`) },
  ]);
});
