import type { ClauseResult } from '../../cel/query.ts';
import { chooseAddress } from '../../gateway/address/choose.ts';
import { urlOf } from '../../gateway/address/url.ts';
import { assess, type Assessment, AVAILABLE } from '../../gateway/readiness/assess.ts';
import { type Criteria, criteriaBehind, queryResults } from '../../gateway/readiness/criteria.ts';
import { diagnose } from '../../gateway/readiness/diagnose.ts';
import { type Report, reportOf } from '../../gateway/readiness/reports.ts';
import { RULES } from '../../gateway/readiness/rules.ts';
import type { ObjectView } from '../../resources/views/object.ts';
import type { Subject } from './subjects.ts';

/** As `--output json` prints it. */
export interface Explanation {
  readonly kind: string;
  readonly namespace: string | null;
  readonly name: string | null;
  readonly ready: boolean;
  readonly reason: string;
  readonly message: string;
  readonly address: string | null;
  readonly url: string | null;
  readonly clauses: readonly (ClauseResult & { readonly name?: string })[];
}

export interface Overrides {
  readonly require: Criteria['require'] | undefined;
  readonly query: string | undefined;
}

export function explanationOf(subject: Subject, overrides: Overrides): Explanation {
  const resource = 'gateway' in subject ? subject.gateway : subject.object;
  const own = criteriaBehind(('object' in subject ? subject.object.celQuery : undefined) ?? '');
  const criteria = {
    require: overrides.require ?? own.require,
    queries: overrides.query === undefined ? own.queries : [overrides.query],
  };
  const { verdict, snapshot } = assessSubject(subject, criteria);
  const address = snapshot && chooseAddress(snapshot.addresses, undefined, undefined);
  const builtIn = RULES[criteria.require].map((rule) => ({
    name: rule.name,
    text: rule.cel,
    holds: snapshot !== undefined && rule.check(snapshot) === undefined,
  }));
  return {
    kind: resource.kind ?? '',
    namespace: resource.namespace ?? null,
    name: resource.name ?? null,
    ready: verdict.reason === 'Available',
    ...verdict,
    address: address ?? null,
    url: (address && urlOf(address, snapshot.listeners)) ?? null,
    clauses: snapshot ? [...builtIn, ...queryResults(criteria, snapshot)] : [],
  };
}

function assessSubject(subject: Subject, criteria: Criteria): Assessment {
  if ('gateway' in subject)
    return { verdict: diagnose(subject.gateway, criteria) ?? AVAILABLE, snapshot: subject.gateway };
  const report = (object: ObjectView | undefined): Report | undefined =>
    reportOf(object?.name ?? 'the Object', object, subject.object.manifest.name);
  return assess(report(subject.object), report(subject.observer), criteria);
}
