// Requests of the largest size that consist of one small thing, repeated.
import { LIMITS } from '../../../src/util/limits.ts';
import { entry, field } from './support.ts';

const ROOM = LIMITS.requestBytes - 100;

const repeated = (unit: Buffer, count = Math.floor(ROOM / unit.length)) =>
  Buffer.alloc(unit.length * count, unit);

/** Map entries that have no value, each under a key of its own. */
function distinct(number: number, count = Math.floor(ROOM / 9)): Buffer {
  const unit = field(number, field(1, '00000'));
  const bytes = repeated(unit, count);
  for (let index = 0; index < count; index++) {
    bytes.write(index.toString(36).padStart(5, '0'), index * unit.length + 4);
  }
  return bytes;
}

/** Each takes how many to repeat, and by default fills the request. */
export const FLOODS: Record<string, (count?: number) => Buffer> = {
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
