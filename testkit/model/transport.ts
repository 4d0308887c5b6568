// Ways to call the function without its server.
import { Ready, type RunFunctionResponse, Severity, Status } from '@crossplane-org/function-sdk-typescript';
import { decodeResponse, encodeRequest } from '../support/server.ts';
import { merged } from './values.ts';
import type { CallInput } from '../../src/function/call.ts';
import type { Plan, Requirement } from '../../src/function/plan.ts';
import { dig } from '../../src/util/json.ts';
import { sizeOf } from '../../src/util/size.ts';

/** Answers a request in protobuf's JSON form. */
export type Transport = (request: any, now: number) => RunFunctionResponse | Promise<RunFunctionResponse>;

export type Handle = (request: Buffer, now: number) => { bytes: Buffer; defect?: Error };

/** The real codec and the real steps, on a clock of the caller's. */
export const throughCodec = (handle: Handle) => (request: any, now: number) => {
  const { bytes, defect } = handle(encodeRequest(request), now);
  if (defect) throw defect;
  return decodeResponse(bytes);
};

/** The steps alone, which is many times faster. It serves a pipeline of one step. */
export const withoutCodec =
  (runStep: (call: CallInput) => { plan: Plan }) =>
  (request: any, now: number): RunFunctionResponse => {
    if (Object.keys(request.desired.resources).length > 0) throw new Error('This needs the codec.');
    return responseOf(runStep(callOf(request, now)).plan);
  };

const documentOf = (value: any) => ({
  get: (...path: readonly string[]) => dig(value, path),
  bytesAt: (...path: readonly string[]) => sizeOf(dig(value, path)).encodedBytes,
});

function mapOf<T>(entries: Record<string, any>, read: (value: any) => T): Map<string, T> {
  const map = new Map<string, T>();
  for (const key in entries) map.set(key, read(entries[key]));
  return map;
}

function callOf({ input, observed, requiredResources }: any, now: number): CallInput {
  const read = ({ resource }: any) => documentOf(resource);
  return {
    input: documentOf(input),
    composite: read(observed.composite),
    observed: mapOf(observed.resources, read),
    desired: { composite: { document: documentOf({}), ready: undefined }, resources: new Map() },
    required: mapOf(requiredResources, ({ items }) => items.map(read)),
    schemas: new Map(),
    now,
  };
}

function selectorOf({ match, ...selector }: Requirement): object {
  return 'name' in match ? { ...selector, matchName: match.name } : { ...selector, matchLabels: match };
}

function responseOf(plan: Plan): any {
  const resources: Record<string, object> = {};
  for (const [key, { resource, ready }] of plan.resources)
    resources[key] = { resource, ready: ready ? Ready.READY_TRUE : Ready.READY_FALSE };
  const fields = plan.status
    .filter(({ value }) => value !== undefined)
    .map(({ path, value }) => path.reduceRight((inner: any, key) => ({ [key]: inner }), value));
  return {
    meta: { ttl: { seconds: plan.ttlSeconds } },
    desired: {
      composite: {
        resource: fields.reduce(merged, {}),
        ready: plan.ready ? Ready.READY_UNSPECIFIED : Ready.READY_FALSE,
      },
      resources,
    },
    conditions: plan.conditions.map((each) => ({
      ...each,
      status: each.status ? Status.STATUS_CONDITION_TRUE : Status.STATUS_CONDITION_FALSE,
    })),
    results: plan.events.map((each) => ({
      ...each,
      severity: each.severity === 'Fatal' ? Severity.SEVERITY_FATAL : Severity.SEVERITY_WARNING,
    })),
    requirements: {
      resources: Object.fromEntries([...plan.requirements].map(([name, each]) => [name, selectorOf(each)])),
      schemas: Object.fromEntries(plan.schemaRequirements ?? []),
    },
  };
}
