import {
  RunFunctionResponse,
  Severity,
  Status,
  Target,
  type Requirements,
  type ResourceSelector,
} from '@crossplane-org/function-sdk-typescript';
import type { Plan, Requirement } from '../function/plan.ts';
import { RESPONSE } from './fields.ts';
import type { Carried } from './read-request.ts';
import { spanOf } from './span.ts';
import { writeDesired } from './write-desired.ts';
import { encode } from './writer.ts';

const SEVERITY = { Fatal: Severity.SEVERITY_FATAL, Warning: Severity.SEVERITY_WARNING } as const;
const target = Target.TARGET_COMPOSITE_AND_CLAIM;

/** Joined protobuf messages read as one, so the SDK encodes all but the parts that hold a Struct. */
export function writeResponse({ tag, desired, context }: Carried, plan: Plan): Buffer {
  const summary = RunFunctionResponse.encode(summaryOf(tag, plan)).finish();
  return encode((writer) => {
    if (context) {
      writer.raw(context);
      writer.wrap(RESPONSE.context, 0);
    }
    const mark = writer.size;
    writeDesired(writer, desired, plan);
    writer.wrap(RESPONSE.desired, mark);
    writer.raw(spanOf(Buffer.from(summary.buffer, summary.byteOffset, summary.length)));
  });
}

function summaryOf(tag: string, plan: Plan): RunFunctionResponse {
  return {
    meta: { tag, ttl: { seconds: Math.ceil(plan.ttlSeconds), nanos: 0 } },
    results: plan.events.map((event) => ({ ...event, severity: SEVERITY[event.severity], target })),
    conditions: plan.conditions.map((condition) => ({
      ...condition,
      status: condition.status ? Status.STATUS_CONDITION_TRUE : Status.STATUS_CONDITION_FALSE,
      target,
    })),
    requirements: requirementsOf(plan),
    desired: undefined,
  };
}

function requirementsOf({ requirements }: Plan): Requirements | undefined {
  // To Crossplane an empty message differs from none, and can cost a second call.
  if (requirements.size === 0) return undefined;
  const resources = Object.fromEntries([...requirements].map(([key, wanted]) => [key, selectorOf(wanted)]));
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The SDK's encoder needs the field.
  return { resources, extraResources: {}, schemas: {} };
}

function selectorOf({ apiVersion, kind, namespace, match }: Requirement): ResourceSelector {
  const matcher = 'name' in match ? { matchName: match.name } : { matchLabels: { labels: match.labels } };
  return { apiVersion, kind, namespace, ...matcher };
}
