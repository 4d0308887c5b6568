import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'yaml';
import { compileQuery } from '../../../src/cel/query.ts';
import { gateway } from '../../../src/gateway/kinds/gateway.ts';
import { criteriaBehind, gateQuery } from '../../../src/gateway/readiness/criteria.ts';
import { diagnose } from '../../../src/gateway/readiness/diagnose.ts';
import { KINDS } from '../../../src/gateway/registry.ts';
import { celReadiness } from '../../../src/resources/object.ts';
import { ObjectView } from '../../../src/resources/views/object.ts';
import { documentOf } from '../../../src/util/document.ts';
import { holds } from '../../../testkit/model/gateways.ts';
import { clone } from '../../../testkit/model/index.ts';
import { judge } from '../../../testkit/model/readiness.ts';

const fixture = (path: string) => parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
const verdictOn = (live: any, criteria: any, kind: any = gateway) =>
  diagnose(kind, new kind.View(documentOf(live)), { queries: [], ...criteria });
const passes = (live: any, criteria: any, kind: any = gateway) =>
  judge(gateQuery(kind, criteria), live) === true;

test.each([
  ['pending', 'WaitingForController', 'WaitingForController'],
  ['unassigned', 'AddressNotAssigned', 'AddressNotAssigned'],
  ['address-not-usable', 'AddressNotAssigned', 'AddressNotAssigned'],
  ['only-listener-lacks-certificate', 'AddressNotAssigned', 'AddressNotAssigned'],
  ['one-listener-lacks-certificate', undefined, 'NotProgrammed'],
  ['listener-conflict', undefined, 'NotProgrammed'],
  ['no-proxies', undefined, 'NotProgrammed'],
  ['serving', undefined, undefined],
])("Envoy Gateway's %s", (name, ...reasons) => {
  const live = fixture(`../../fixtures/gateways/${name}.yaml`);
  expect(['Address', 'Programmed'].map((require) => verdictOn(live, { require })?.reason)).toEqual(reasons);
});

test.each(['gke-l7-global-external-managed', 'istio'])(
  "advice for the class %s names nothing of Envoy Gateway's",
  (name) => {
    const states = [
      { conditions: [holds('Accepted', false)] },
      { conditions: [holds('Programmed', false)] },
      { conditions: [holds('Programmed', false)], addresses: [{ value: '203.0.113.10' }] },
    ];
    const advice = (gatewayClassName: string) =>
      states.map(
        (status) => verdictOn({ spec: { gatewayClassName }, status }, { require: 'Programmed' })?.message,
      );
    const envoys = expect.stringMatching(/Service|EnvoyProxy|proxy pods/);
    expect(advice('envoy')).toEqual([envoys, envoys, envoys]);
    expect(advice(name)).not.toContainEqual(envoys);
  },
);

const some = <T>(item: fc.Arbitrary<T>) =>
  fc.option(fc.array(item, { maxLength: 2 }), { nil: undefined, freq: 8 });
const condition = (...types: string[]) =>
  fc.record({
    type: fc.constantFrom(...types),
    status: fc.constantFrom('True', 'True', 'False', 'Unknown'),
    reason: fc.constantFrom('AddressNotUsable', 'Other', undefined),
    observedGeneration: fc.constantFrom(2, 1, undefined),
  });
const value = fc.constantFrom(
  '203.0.113.10',
  '2001:db8::1',
  'lb.example.com',
  '0.0.0.0',
  '10.0.0.1:80',
  'a..b',
  '',
  undefined,
);
const status = fc.record({
  addresses: some(
    fc.record({ type: fc.constantFrom('IPAddress', 'Hostname', 'NamedAddress', undefined), value }),
  ),
  loadBalancer: fc.option(fc.record({ ingress: some(fc.record({ ip: value, hostname: value })) }), {
    nil: undefined,
  }),
  // A condition's type is the key of its list.
  conditions: fc.option(
    fc.uniqueArray(condition('Accepted', 'Programmed', 'Programmed', 'Ready'), {
      selector: ({ type }) => type,
    }),
    { nil: undefined },
  ),
  listeners: some(
    fc.record({
      name: fc.constant('http'),
      conditions: some(condition('ResolvedRefs', 'Accepted', 'Conflicted', 'Programmed')),
    }),
  ),
});

test.each(KINDS)("the provider's query on a $kind waits for exactly what we wait for", (kind) => {
  const outcomes = new Set<string>();
  const property = fc.property(
    fc.option(status, { nil: undefined }),
    fc.constantFrom('Address', 'Programmed'),
    fc.constantFrom(undefined, undefined, 'AllTrue', 'DeriveFromObject'),
    (status, require, policy) => {
      const live = clone({ metadata: { generation: 2 }, status });
      const criteria = { require, policy, queries: [] };
      const reason = verdictOn(live, criteria, kind)?.reason;
      expect(passes(live, criteria, kind)).toBe(reason === undefined);
      outcomes.add(`${require} ${reason}`);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
  const ofGateway = kind.kind === 'Gateway' ? ['Programmed NotProgrammed', 'Address NotAccepted'] : [];
  expect([...outcomes]).toEqual(
    expect.arrayContaining([
      'Programmed undefined',
      'Address AddressNotAssigned',
      'Address QueryNotSatisfied',
      ...ofGateway,
    ]),
  );
});

test.each(KINDS)("the longest built-in query on a $kind passes the check of a user's query", (kind) => {
  expect(compileQuery(gateQuery(kind, { require: 'Programmed', policy: 'AllTrue', queries: [] })).ok).toBe(
    true,
  );
});

test.each(['true || true', 'true // the end of a line'])('the query %j cannot open the gate', (query) => {
  const criteria = { require: 'Address', queries: [query] };
  expect(passes({ status: {} }, criteria)).toBe(false);
  expect(passes({ status: { addresses: [{ value: '203.0.113.10' }] } }, criteria)).toBe(true);
});

test.each<any>([
  { require: 'Address', queries: [] },
  { require: 'Address', policy: 'AllTrue', queries: ['true'] },
  { require: 'Programmed', queries: ['has(object.spec)', 'true // comment'] },
])('%j is recovered from its query', (criteria) => {
  const object = ObjectView.of({ spec: { readiness: celReadiness(gateQuery(gateway, criteria)) } });
  expect(criteriaBehind(gateway, object)).toEqual(criteria);
});

test("a query that begins in another way, such as that of v0.1.0, counts as a user's", () => {
  const object = ObjectView.of(fixture('../upgrade/fixtures/custom-query.json').resources.gateway);
  expect(criteriaBehind(gateway, object)).toEqual({ require: 'Address', queries: [object.celQuery] });
});
