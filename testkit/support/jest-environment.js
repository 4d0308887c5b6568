// Jest runs a test in a vm context, where each use of a global such as Object calls into Node. As constants of that
// context, the busiest ones cost no more than anywhere else, which saves about a third of the unit tests' time.
import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const BUSIEST =
  'Array, ArrayBuffer, BigInt, Boolean, Buffer, DataView, JSON, Map, Math, Number, Object, Set, String, Symbol, Uint8Array, WeakMap';

export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${BUSIEST} } = this;`, this.getVmContext());
  }
}
