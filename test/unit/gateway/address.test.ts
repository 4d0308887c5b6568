import fc from 'fast-check';
import { chooseAddress } from '../../../src/gateway/address/choose.ts';
import { usableInCel } from '../../../src/gateway/address/usable.ts';
import { addressKind } from '../../../src/util/host.ts';
import { judge } from '../../../testkit/model/readiness.ts';

const [v4, other, v6, host] = ['203.0.113.10', '203.0.113.20', '2001:db8::10', 'lb.example.com'];
const list = (...values: string[]) => values.map((value) => ({ value }));

test.each<[string, any[], any, string | undefined, string | undefined]>([
  ['the first candidate', list(host, v4), {}, undefined, host],
  ['IPv6 last', list(v6, host), {}, undefined, host],
  ['the preferred kind', list(v4, v6), { prefer: 'IPv6' }, undefined, v6],
  ['another kind if the preferred one is absent', list(v6, v4), { prefer: 'Hostname' }, undefined, v4],
  ['the published one, in any position', list(other, v4), {}, v4, v4],
  ['IPv4 over a published IPv6', list(v6, v4), {}, v6, v4],
  ['the override', list(v4), { override: host }, v4, host],
  ['nothing for an override alone', [], { override: host }, undefined, undefined],
  [
    'nothing unusable',
    list('', '0.0.0.0', '::', 'a b', 'http://x', '[::1]', '1.2.3', 'fe80::1%eth0'),
    {},
    undefined,
    undefined,
  ],
  ['no other type of address', [{ type: 'NamedAddress', value: 'pool-a' }], {}, undefined, undefined],
])('chooses %s', (_, addresses, options, published, expected) => {
  expect(chooseAddress(addresses, options, published)).toBe(expected);
});

test("the provider's query takes exactly the addresses that we do", () => {
  const joined = (parts: string[], separator: string, maxLength: number) =>
    fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((each) => each.join(separator));
  const values = fc.oneof(
    fc.ipV4(),
    fc.ipV6(),
    joined(['0', '1', '01', '10', '199', '255', '256', ''], '.', 5),
    joined(['0', '1', 'ab', 'FFFF', '1', 'ab', '12345', '', '10.0.0.1'], ':', 9),
    joined(['a', 'a-b', '-a', 'a_b', '7', '', 'X'.repeat(63), 'x'.repeat(64)], '.', 5),
  );
  const known = [
    '10.0.0.1:80',
    'a..b',
    '1:2:3:4:5:6:7::',
    '1:2:3:4::5:6:7:8',
    '::1:2:3:4:5:6:1.2.3.4',
    'a.',
    'fe80::1%1',
  ];
  const kinds = new Set();
  const property = fc.property(values, (value) => {
    kinds.add(addressKind(value));
    expect(judge(usableInCel('object.value'), { value })).toBe(addressKind(value) !== undefined);
  });
  fc.assert(property, {
    seed: 1,
    numRuns: Number(process.env.FUZZ_RUNS ?? 2000),
    examples: known.map((value) => [value]),
  });
  expect(kinds.size).toBe(4);
});
