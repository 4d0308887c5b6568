import { Ready, Severity, Status, Target } from '@crossplane-org/function-sdk-typescript';
import fc from 'fast-check';
import { answer, callOf, composing, entry, field, keys, objects, SEED } from './support.ts';

const target = Target.TARGET_COMPOSITE_AND_CLAIM;
const password = Buffer.from('hunter2').toString('base64');

describe('the call', () => {
  test('holds the input, the observed state and the earlier steps’ wishes', () => {
    const call = callOf({
      input: { kind: 'Stack' },
      observed: { composite: { resource: { kind: 'XR' } }, resources: { a: { resource: { kind: 'A' } } } },
      desired: {
        composite: { resource: { kind: 'Wanted' }, ready: 'READY_FALSE' },
        resources: { b: { resource: { kind: 'B' }, ready: 'READY_TRUE' }, c: {} },
      },
    });
    const { composite, resources } = call.desired;
    const documents = [call.input, call.composite, call.observed.get('a'), composite.document];
    expect(documents.map((document) => document?.get('kind'))).toEqual(['Stack', 'XR', 'A', 'Wanted']);
    expect(composite.ready).toBe(false);
    expect([...resources].map(([key, { document, ready }]) => [key, document.get(), ready])).toEqual([
      ['b', { kind: 'B' }, true],
      ['c', {}, undefined],
    ]);
  });

  test('tells an answer of nothing from no answer, and prefers required_resources', () => {
    const items = (kind: string) => ({ items: [{ resource: { kind } }] });
    const { required } = callOf({
      requiredResources: { both: items('New'), empty: {} },
      extraResources: { both: items('Old'), old: items('Old') },
    });
    const kinds = [...required].map(([key, found]) => [key, found.map((item) => item.get('kind'))]);
    expect(Object.fromEntries(kinds)).toEqual({ both: ['New'], empty: [], old: ['Old'] });
    expect([...callOf(field(8, field(1, 'no value'))).required]).toEqual([['no value', []]]);
  });

  test('holds each required schema, and an empty one where Crossplane found none', () => {
    const openapiV3 = { properties: { status: { type: 'object' } } };
    const { schemas } = callOf({ requiredSchemas: { xr: { openapiV3 }, unknown: {} } });
    expect(schemas.get('xr')?.get('properties', 'status', 'type')).toBe('object');
    expect(schemas.get('unknown')?.get()).toEqual({});
    expect(schemas.has('unanswered')).toBe(false);
  });
});

describe('the response', () => {
  test('passes on all that the plan does not mention', () => {
    const resource = fc.record({ resource: objects, ready: fc.constantFrom(0, 1, 2) });
    const desired = fc.record({
      composite: resource,
      resources: fc.dictionary(keys, resource, { maxKeys: 3 }),
    });
    const requests = fc.record({ meta: fc.record({ tag: keys }), context: objects, desired });
    fc.assert(
      fc.property(requests, (request) => {
        expect(answer(request).response).toMatchObject(request);
      }),
      { seed: SEED, numRuns: 100 },
    );
  });

  test('passes on unknown fields of the state and of resources, even of those it changes', () => {
    const unknown = (text: string) => Buffer.concat([field(90, text), field(90, 'in order')]);
    const state = [entry(2, 'ours', unknown('replaced')), entry(2, 'theirs', unknown('kept'))];
    const request = field(3, field(1, unknown('composite')), ...state, unknown('state'));
    const { bytes } = answer(Buffer.concat([request, field(91, 'of a later Crossplane')]), {
      ...composing({}),
      ready: false,
      status: [{ path: ['status', 'a'], value: 1 }],
    });
    for (const text of ['replaced', 'kept', 'composite', 'state'])
      expect(bytes.includes(unknown(text))).toBe(true);
  });

  test('replaces a resource but for its connection details, and adds another', () => {
    const before = { resource: { old: 1 }, ready: 'READY_TRUE', connectionDetails: { password } };
    const resources = new Map([
      ['a', { resource: { new: 1 }, ready: false }],
      ['b', { resource: {}, ready: true }],
    ]);
    expect(
      answer({ desired: { resources: { a: before } } }, { resources }).response.desired?.resources,
    ).toEqual({
      a: {
        resource: { new: 1 },
        ready: Ready.READY_FALSE,
        connectionDetails: { password: Buffer.from('hunter2') },
      },
      b: { resource: {}, ready: Ready.READY_TRUE, connectionDetails: {} },
    });
  });

  test.each([
    [Ready.READY_UNSPECIFIED, true, Ready.READY_UNSPECIFIED],
    [Ready.READY_FALSE, true, Ready.READY_FALSE],
    [Ready.READY_TRUE, true, Ready.READY_TRUE],
    [Ready.READY_TRUE, false, Ready.READY_FALSE],
  ])('turns a composite’s readiness of %i and a plan’s of %s into %i', (before, ready, after) => {
    const { response } = answer({ desired: { composite: { resource: {}, ready: before } } }, { ready });
    expect(response.desired?.composite?.ready).toBe(after);
  });

  test('applies status fields in order', () => {
    const composite = {
      resource: { status: { theirs: 1, stale: { url: 'x' } } },
      connectionDetails: { password },
    };
    const status = [
      { path: ['status', 'gateway'], value: { address: 'first', port: 80 } },
      { path: ['status', 'gateway', 'address'], value: 'second' },
      { path: ['status', 'stale', 'url'], value: undefined },
    ];
    const after = answer({ desired: { composite } }, { status }).response.desired?.composite;
    expect(after?.resource).toEqual({ status: { theirs: 1, gateway: { address: 'second', port: 80 } } });
    expect(Object.keys(after?.connectionDetails ?? {})).toEqual(['password']);
  });

  test('carries the TTL, conditions, events and requirements', () => {
    const kind = { apiVersion: 'v1', kind: 'ConfigMap' };
    const { response } = answer(
      {},
      {
        ttlSeconds: 5,
        conditions: [true, false].map((status) => ({ type: 'T', status, reason: 'R', message: 'm' })),
        events: [{ severity: 'Warning', reason: 'W', message: 'w' }],
        requirements: new Map([
          ['named', { ...kind, namespace: 'n', match: { name: 'crds' } }],
          ['all', { ...kind, match: { labels: {} } }],
        ]),
      },
    );
    expect(response.meta?.ttl).toEqual({ seconds: 5, nanos: 0 });
    expect(response.conditions).toEqual([
      { type: 'T', status: Status.STATUS_CONDITION_TRUE, reason: 'R', message: 'm', target },
      { type: 'T', status: Status.STATUS_CONDITION_FALSE, reason: 'R', message: 'm', target },
    ]);
    expect(response.results).toEqual([
      { severity: Severity.SEVERITY_WARNING, reason: 'W', message: 'w', target },
    ]);
    expect(response.requirements?.resources).toEqual({
      named: { ...kind, namespace: 'n', matchName: 'crds' },
      all: { ...kind, matchLabels: { labels: {} } },
    });
  });

  test('asks for schemas, even if it requires no resource', () => {
    const xr = { apiVersion: 'example.org/v1', kind: 'Cluster' };
    const { requirements } = answer({}, { schemaRequirements: new Map([['xr', xr]]) }).response;
    expect(requirements).toEqual({ schemas: { xr }, resources: {}, extraResources: {} });
    expect(answer({}, { schemaRequirements: new Map() }).response.requirements).toBeUndefined();
  });

  test('invents no requirements, context or composite', () => {
    const { requirements, context, desired } = answer({}).response;
    expect([requirements, context, desired?.composite]).toEqual([undefined, undefined, undefined]);
  });
});
