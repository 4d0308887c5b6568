// Runs a Composition's steps, and answers their requirements.
import { type RunFunctionResponse, Severity, Status } from '@crossplane-org/function-sdk-typescript';
import type { Transport } from './transport.ts';
import { clone, same } from './values.ts';

/** Our Input, or another function: it takes the observed state and edits the desired one. */
export type Step = Record<string, any> | ((observed: any, desired: any) => void);

export interface Pass {
  desired: any;
  conditions: any[];
  events: { reason?: string; message: string }[];
  fatal?: string;
  ttl: number;
  /** The requirements of each step. */
  asked: Record<string, any>[];
  /** The last request to our function, and its answer. */
  request?: any;
  response?: RunFunctionResponse;
}

type Call = (request: any) => ReturnType<Transport>;

/** Answers a requirement, or returns undefined to leave it unanswered. */
type Find = (selector: any) => any[] | undefined;

const MAX_CALLS = 6;

const STATUSES: Record<number, string> = {
  [Status.STATUS_CONDITION_TRUE]: 'True',
  [Status.STATUS_CONDITION_FALSE]: 'False',
};

const fatalIn = ({ results }: RunFunctionResponse) =>
  results.find(({ severity }) => severity === Severity.SEVERITY_FATAL)?.message;

/** Crossplane answers the last pass's requirements, `askedBefore`, again before a step's first call. */
export async function runPipeline(
  steps: Step[],
  observed: any,
  call: Call,
  find: Find,
  askedBefore: Pass['asked'] = [],
): Promise<Pass> {
  const pass: Pass = {
    desired: { composite: { resource: {} }, resources: {} },
    conditions: [],
    events: [],
    ttl: Infinity,
    asked: [],
  };
  for (const [index, input] of steps.entries()) {
    if (typeof input === 'function') {
      input(clone(observed), pass.desired);
      continue;
    }
    const base = { input, observed, desired: pass.desired };
    const { request, response } = await runStep(base, askedBefore[index] ?? {}, call, find);
    const { desired, conditions, results, meta, requirements } = response;
    Object.assign(pass, { request, response, fatal: fatalIn(response) });
    pass.asked[index] = requirements?.resources ?? {};
    pass.desired = { composite: { resource: {} }, resources: {}, ...desired };
    pass.ttl = Math.min(pass.ttl, Number(meta?.ttl?.seconds));
    pass.events.push(...results);
    for (const { type, status, reason, message } of conditions)
      pass.conditions.push({ type, status: STATUSES[status] ?? 'Unknown', reason, message });
    if (pass.fatal) break;
  }
  return pass;
}

/** Calls the function until it asks for nothing new. */
async function runStep(base: object, askedBefore: Record<string, any>, call: Call, find: Find) {
  const answersTo = (requirements: object) =>
    Object.fromEntries(
      Object.entries(requirements).flatMap(([name, selector]) => {
        const found = find(selector);
        return found ? [[name, { items: found.map((resource) => ({ resource })) }]] : [];
      }),
    );
  const prepared = answersTo(askedBefore);
  let [asked, requiredResources] = [askedBefore, prepared];
  for (let calls = 1; calls <= MAX_CALLS; calls++) {
    const request = { ...base, requiredResources };
    const response = await call(request);
    const wanted = response.requirements?.resources ?? {};
    const settled =
      calls === 1
        ? Object.keys(wanted).every((name) => same(wanted[name], asked[name]))
        : same(wanted, asked);
    if (settled || fatalIn(response)) return { request, response };
    asked = wanted;
    requiredResources = { ...prepared, ...answersTo(wanted) };
  }
  throw new Error('The requirements did not settle.');
}
