// On a fresh machine Jest starts with the largest files, and the slowest ones here are small. If one of them started
// last, the other worker would be idle for as long as it runs.
import { basename } from 'node:path';
import Sequencer from '@jest/test-sequencer';

const SLOWEST = ['playground', 'one-url', 'safety', 'traffic', 'invariants', 'search'];

const rankOf = ({ path }) => {
  const index = SLOWEST.indexOf(basename(path, '.test.ts'));
  return index === -1 ? SLOWEST.length : index;
};

export default class SlowestFirst extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
