// One XR's passes, played against any version of the function.
import { isDeepStrictEqual } from 'node:util';
import { Ready, Severity, Status } from '@crossplane-org/function-sdk-typescript';
import { STAND_INS } from '../../../testkit/examples/stand-ins.ts';
import { decodeResponse, encodeRequest } from '../../../testkit/support/server.ts';

export const KEY = 'crossplane.io/composition-resource-name';

/** What Crossplane has stored for one XR. `required` is all that a step could look up. */
export interface State {
  now: number;
  xr: any;
  resources: Record<string, any>;
  required: any[];
  /** What Modelplane's function composes. Its stand-in would copy the observed state, with our gate on it. */
  modelplane?: Record<string, any>;
}

type Handle = (request: Buffer, now: number) => { bytes: Buffer; defect?: Error };

const selects = ({ kind, matchName, matchLabels }: any, { metadata, ...resource }: any) =>
  resource.kind === kind &&
  (matchLabels
    ? Object.entries(matchLabels.labels).every(([key, value]) => metadata.labels?.[key] === value)
    : metadata.name === matchName);

const mapValues = (object: object, change: (value: any, key: string) => any) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

const wrap = (resources: object) => mapValues(resources, (resource) => ({ resource }));

/** Calls a step until it asks for nothing new. */
function callStep(handle: Handle, request: object, { now, required }: State) {
  for (let asked = {}, calls = 0; calls < 6; calls++) {
    const requiredResources = mapValues(asked, (selector) => ({
      items: required.filter((each) => selects(selector, each)).map((resource) => ({ resource })),
    }));
    const { bytes, defect } = handle(encodeRequest({ ...request, requiredResources }), now);
    if (defect) throw defect;
    const response = decodeResponse(bytes);
    const fatal = response.results.find(({ severity }) => severity === Severity.SEVERITY_FATAL);
    if (fatal) throw new Error(fatal.message);
    const wanted = response.requirements?.resources ?? {};
    if (isDeepStrictEqual(wanted, asked)) return response;
    asked = wanted;
  }
  throw new Error('The requirements did not settle.');
}

/** A desired resource as Crossplane stores it. The status is the provider's, so it stays. */
function store({ metadata = {}, ...resource }: any, key: string, { xr, resources, now }: State) {
  const before = resources[key];
  return {
    ...resource,
    metadata: {
      name: before?.metadata.name ?? `${xr.metadata.name}-${key}`,
      namespace: xr.metadata.namespace,
      generation: 1,
      creationTimestamp: before?.metadata.creationTimestamp ?? new Date(now).toISOString(),
      ...metadata,
      annotations: { ...metadata.annotations, [KEY]: key },
    },
    status: before?.status,
  };
}

/** Runs a pipeline once, and returns what Crossplane would store. */
export function pass(handle: Handle, pipeline: any[], state: State): State {
  const { xr, now } = state;
  const observed = { composite: { resource: xr }, resources: wrap(state.resources) };
  let desired: any = { resources: {} };
  const conditions = new Map<string, any>(xr.status?.conditions?.map((each: any) => [each.type, each]));
  const set = (type: string, holds: boolean, rest = {}) => {
    const [status, before] = [holds ? 'True' : 'False', conditions.get(type)];
    const lastTransitionTime =
      before?.status === status ? before.lastTransitionTime : new Date(now).toISOString();
    conditions.set(type, { type, status, ...rest, lastTransitionTime, observedGeneration: 1 });
  };

  for (const { functionRef, input } of structuredClone(pipeline)) {
    const standIn = STAND_INS[functionRef.name];
    if (standIn) {
      const shown = state.modelplane ? wrap(structuredClone(state.modelplane)) : observed.resources;
      standIn(shown, desired.resources, { input, observed, desired } as any);
      continue;
    }
    const response = callStep(handle, { input, observed, desired }, state);
    desired = response.desired;
    for (const { type, status, reason, message } of response.conditions) {
      set(type, status === Status.STATUS_CONDITION_TRUE, { reason, message });
    }
  }
  const allReady = Object.values<any>(desired.resources).every(({ ready }) => ready === Ready.READY_TRUE);
  set('Synced', true);
  set('Ready', allReady && desired.composite?.ready !== Ready.READY_FALSE);

  const status = { ...desired.composite?.resource?.status, conditions: [...conditions.values()] };
  const resources = mapValues(desired.resources, ({ resource }, key) => store(resource, key, state));
  return JSON.parse(JSON.stringify({ ...state, xr: { ...xr, status }, resources }));
}
