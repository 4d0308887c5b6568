import { isDeepStrictEqual } from 'node:util';
import { type RunFunctionResponse, Severity, Status } from '@crossplane-org/function-sdk-typescript';
import type { Transport } from './transport.ts';

/** Our Input, or another function: it takes the observed state and edits the desired one. */
export type Step = Record<string, any> | ((observed: any, desired: any) => void);

export interface Pass {
  desired: any;
  conditions: any[];
  events: { reason?: string; message: string }[];
  fatal?: string;
  ttl: number;
  /** The last request to our function, and its answer. */
  request?: any;
  response?: RunFunctionResponse;
}

const MAX_CALLS = 6;

/** Runs a pipeline once. `find` answers a requirement, or returns undefined to leave it unanswered. */
export async function runPipeline(
  steps: Step[],
  observed: any,
  call: (request: any) => ReturnType<Transport>,
  find: (selector: any) => any[] | undefined,
): Promise<Pass> {
  const pass: Pass = {
    desired: { composite: { resource: {} }, resources: {} },
    conditions: [],
    events: [],
    ttl: Infinity,
  };
  for (const input of steps) {
    if (typeof input === 'function') {
      input(observed, pass.desired);
      continue;
    }
    let asked = {};
    for (let calls = 1; ; calls++) {
      const answers = Object.entries(asked).map(([name, selector]) => [name, find(selector)] as const);
      const requiredResources = Object.fromEntries(
        answers.flatMap(([name, found]) =>
          found ? [[name, { items: found.map((resource) => ({ resource })) }]] : [],
        ),
      );
      pass.request = { input, observed, desired: pass.desired, requiredResources };
      pass.response = await call(pass.request);
      const wanted = pass.response.requirements?.resources ?? {};
      if (isDeepStrictEqual(wanted, asked)) break;
      if (calls === MAX_CALLS) throw new Error('The requirements did not settle.');
      asked = wanted;
    }
    const { desired, conditions, results, meta } = pass.response;
    pass.desired = { composite: { resource: {} }, resources: {}, ...desired };
    pass.ttl = Math.min(pass.ttl, Number(meta?.ttl?.seconds));
    pass.events.push(...results);
    for (const { type, status, reason, message } of conditions) {
      pass.conditions.push({
        type,
        status: status === Status.STATUS_CONDITION_TRUE ? 'True' : 'False',
        reason,
        message,
      });
    }
    pass.fatal = results.find(({ severity }) => severity === Severity.SEVERITY_FATAL)?.message;
    if (pass.fatal) break;
  }
  return pass;
}
