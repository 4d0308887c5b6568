import {
  RunFunctionResponse,
  Severity,
  Status,
  Target,
  type Requirements,
  type ResourceSelector,
} from '@crossplane-org/function-sdk-typescript';
import type { Plan, Requirement } from '../function/plan.ts';
import { REQUEST, RESPONSE } from './fields.ts';
import type { Message } from './message.ts';
import { writeDesired } from './write-desired.ts';
import { Writer } from './writer.ts';

const SEVERITY = { Fatal: Severity.SEVERITY_FATAL, Warning: Severity.SEVERITY_WARNING } as const;
const target = Target.TARGET_COMPOSITE_AND_CLAIM;

/**
 * Two encoded messages, one after the other, read as one. So the SDK encodes most of the response, and we add
 * the two fields that hold earlier steps' bytes.
 */
export function writeResponse(tag: string, plan: Plan, request?: Message): Buffer {
  const writer = new Writer().raw([RunFunctionResponse.encode(summaryOf(tag, plan)).finish()]);
  if (request) writeDesired(writer, request.message(REQUEST.desired), plan);
  const context = request?.bytes(REQUEST.context);
  if (context) writer.open(RESPONSE.context).raw([context]).close();
  return writer.finish();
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

function requirementsOf({ requirements, schemaRequirements }: Plan): Requirements | undefined {
  // Crossplane takes an empty Requirements for a change from none, and may then call the function again.
  if (requirements.size === 0 && !schemaRequirements?.size) return undefined;
  const resources = Object.fromEntries([...requirements].map(([key, wanted]) => [key, selectorOf(wanted)]));
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The SDK's encoder needs extraResources.
  return { resources, extraResources: {}, schemas: Object.fromEntries(schemaRequirements ?? []) };
}

function selectorOf({ apiVersion, kind, namespace, match }: Requirement): ResourceSelector {
  const matcher = 'name' in match ? { matchName: match.name } : { matchLabels: { labels: match.labels } };
  return { apiVersion, kind, namespace, ...matcher };
}
