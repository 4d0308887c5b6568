// An Object's readiness policies. Queries run on an engine that the function does not use.
import { celEnv, isCelError, parse, plan } from '@bufbuild/cel';
import { condition, conditionOf } from './objects.ts';
import { clone } from './values.ts';

const MAX_REMEMBERED = 10_000;

const env = celEnv();
const queries = new Map<string, (live: any) => boolean | string>();

/** Gives whether the query holds, or its error. Numbers are doubles, as they are for the provider. */
function compile(query: string): (live: any) => boolean | string {
  let program: ReturnType<typeof plan>;
  try {
    program = plan(env, parse(query));
  } catch {
    return () => 'failed to compile query';
  }
  const verdicts = new Map<string, boolean | string>();
  return (live) => {
    const text = JSON.stringify(live);
    if (!verdicts.has(text)) {
      if (verdicts.size === MAX_REMEMBERED) verdicts.clear();
      const result = program({ object: clone(live) });
      verdicts.set(text, isCelError(result) ? 'failed to eval the program' : result === true);
    }
    return verdicts.get(text)!;
  };
}

export function judge(query: string, live: any): boolean | string {
  if (!queries.has(query)) queries.set(query, compile(query));
  return queries.get(query)!(live);
}

const POLICIES: Record<string, (live: any, query: string) => boolean | string> = {
  DeriveFromCelQuery: (live, query) => judge(query, live),
  DeriveFromObject: (live) => conditionOf(live, 'Ready')?.status === 'True',
  AllTrue: ({ status }) =>
    status?.conditions?.length > 0 && status.conditions.every((each: any) => each.status === 'True'),
};

/** The Ready condition. It is undefined under the default policy, which asks only that the Object is up to date. */
export function readinessOf({ policy, celQuery }: any = {}, live: any): object | undefined {
  const verdict = POLICIES[policy]?.(live, celQuery);
  if (verdict === undefined) return undefined;
  return verdict === true
    ? condition('Ready', true, 'Available')
    : condition('Ready', false, 'Unavailable', verdict || undefined);
}
