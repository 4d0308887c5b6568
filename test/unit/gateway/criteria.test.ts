import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'yaml';
import { compileQuery } from '../../../src/cel/query.ts';
import { criteriaBehind, gateQuery } from '../../../src/gateway/readiness/criteria.ts';
import { diagnose } from '../../../src/gateway/readiness/diagnose.ts';
import { GatewayView } from '../../../src/resources/views/gateway.ts';
import { clone } from '../../../testkit/model/index.ts';

const reasonFor = (gateway: any, criteria: any) => diagnose(GatewayView.of(gateway), criteria)?.reason;
const passes = (gateway: any, criteria: any) =>
  (compileQuery(gateQuery(criteria)) as any).value.evaluate(gateway).holds;

test.each([
  ['pending', 'WaitingForController', 'WaitingForController'],
  ['unassigned', 'AddressNotAssigned', 'AddressNotAssigned'],
  ['no-proxies', undefined, 'NotProgrammed'],
  ['serving', undefined, undefined],
])("Envoy Gateway's %s stage", (stage, ...reasons) => {
  const gateway = parse(
    readFileSync(new URL(`../../fixtures/gateways/${stage}.yaml`, import.meta.url), 'utf8'),
  );
  expect(['Address', 'Programmed'].map((require) => reasonFor(gateway, { require, queries: [] }))).toEqual(
    reasons,
  );
});

const some = <T>(item: fc.Arbitrary<T>) =>
  fc.option(fc.array(item, { maxLength: 2 }), { nil: undefined, freq: 8 });
const condition = (...types: string[]) =>
  fc.record({
    type: fc.constantFrom(...types),
    status: fc.constantFrom('True', 'True', 'False', 'Unknown'),
    observedGeneration: fc.constantFrom(2, 1, undefined),
  });
const status = fc.record({
  addresses: some(
    fc.record({
      type: fc.constantFrom('IPAddress', 'Hostname', 'NamedAddress', undefined),
      value: fc.constantFrom('203.0.113.10', '2001:db8::1', 'lb.example.com', '0.0.0.0', '::', '', undefined),
    }),
  ),
  conditions: some(condition('Accepted', 'Programmed', 'Programmed')),
  listeners: some(
    fc.record({ name: fc.constant('http'), conditions: some(condition('ResolvedRefs', 'Accepted')) }),
  ),
});

test("the provider's query waits for exactly what we wait for", () => {
  const outcomes = new Set<string>();
  const property = fc.property(
    fc.option(status, { nil: undefined }),
    fc.constantFrom('Address', 'Programmed'),
    (status, require) => {
      const gateway = clone({ metadata: { generation: 2 }, status });
      const criteria = { require, queries: [] };
      const reason = reasonFor(gateway, criteria);
      expect(passes(gateway, criteria)).toBe(reason === undefined);
      outcomes.add(`${require} ${reason}`);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect([...outcomes]).toEqual(
    expect.arrayContaining(['Programmed undefined', 'Programmed NotProgrammed', 'Address NotAccepted']),
  );
});

test.each(['true || true', 'true // the end of a line'])('the query %j cannot open the gate', (query) => {
  const criteria = { require: 'Address', queries: [query] };
  expect(passes({ status: {} }, criteria)).toBe(false);
  expect(passes({ status: { addresses: [{ value: '203.0.113.10' }] } }, criteria)).toBe(true);
});

test.each<any>([
  { require: 'Address', queries: [] },
  { require: 'Programmed', queries: ['has(object.spec)', 'true // comment'] },
])('%j is recovered from its query', (criteria) => {
  expect(criteriaBehind(gateQuery(criteria))).toEqual(criteria);
});
