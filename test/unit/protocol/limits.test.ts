import { FLOODS } from './floods.ts';
import { answer, composing, entry, field } from './support.ts';
import type { Call } from '../../../src/function/call.ts';
import { LIMITS } from '../../../src/util/limits.ts';

const REFUSED = [{ reason: 'LimitExceeded', message: expect.stringContaining('decodedValues') }];
const readKind = (call: Call) => (call.input.get('kind'), {});

test.each(Object.entries(FLOODS))('a request full of %s is refused', (_, flood) => {
  expect(answer(flood(100), readKind).response.results).toEqual([]);
  expect(answer(flood(), readKind).response.results).toMatchObject(REFUSED);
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
  const reading = (lengthOf: (read: number) => number) => (call: Call) => {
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
