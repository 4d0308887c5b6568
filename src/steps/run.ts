import type { Call, CallInput } from '../function/call.ts';
import { clip, listSome } from '../function/message.ts';
import { fatalPlan, type Plan } from '../function/plan.ts';
import { conditionsFrom } from '../function/reasons.ts';
import { formatProblem, MAX_PROBLEMS, problem, type Problem, suggest } from '../input/problem.ts';
import { STEADY_TTL_SECONDS } from '../resources/ttl.ts';
import { ResourceView } from '../resources/views/resource.ts';
import { STEPS } from './registry.ts';
import { hasWaited, isJustRestored, missingResources, waitingMessage, withOwnerless } from './restore.ts';
import type { AnyStep } from './step.ts';

export interface Outcome {
  /** The Input's kind, or `Unknown`. */
  readonly step: string;
  readonly plan: Plan;
}

/** The Input's kind picks the step. The XR's kind never matters. */
export function runStep(input: CallInput): Outcome {
  const call: Call = { ...input, asked: { resources: new Map(), schemas: new Map() } };
  const { kind = '' } = new ResourceView(call.input);
  const step = STEPS.get(kind);
  if (!step) {
    const wrong = `${kind === '' ? 'is required' : 'is not a step of this function'}; ${suggest(kind, [...STEPS.keys()])}`;
    return { step: 'Unknown', plan: refusalOf([problem(['input', 'kind'], wrong)], []) };
  }
  return { step: kind, plan: planOf(call, step) };
}

function planOf(call: Call, step: AnyStep): Plan {
  const prefix = step.conditionPrefix?.(call) ?? '';
  const types = Object.keys(step.conditionTypes).map((type) => prefix + type);
  const result = step.run(call);

  const isRestored = isJustRestored(call, types);
  const missing = isRestored ? missingResources(call) : [];
  if (missing.length > 0) return frozen('Restoring', waitingMessage(missing), types);
  if (!result.ok) return refusalOf(result.error, types);
  const { verdicts, events = [], absent = [], resources, ...rest } = result.value;
  if (isRestored && absent.length > 0) return frozen('Restoring', waitingMessage(absent), types);

  return {
    resources: isRestored || hasWaited(call) ? withOwnerless(call, step, resources) : resources,
    conditions: conditionsFrom(verdicts, prefix),
    events,
    requirements: call.asked.resources,
    schemaRequirements: call.asked.schemas,
    ...rest,
  };
}

function refusalOf(problems: readonly Problem[], conditionTypes: readonly string[]): Plan {
  // The fields of a request come in no fixed order, and a message that changes is a write, so the lines are sorted.
  const lines = [...new Set(problems.map(formatProblem))].sort();
  const shown = lines.map((line, index) => (index < MAX_PROBLEMS ? clip(line, 500) : line));
  return frozen('InvalidInput', listSome(shown, MAX_PROBLEMS, '\n'), conditionTypes);
}

/** Crossplane applies and deletes nothing, and every condition of the step says why. */
function frozen(
  reason: 'InvalidInput' | 'Restoring',
  message: string,
  conditionTypes: readonly string[],
): Plan {
  return {
    ...fatalPlan(reason, message, STEADY_TTL_SECONDS),
    ready: false,
    conditions: conditionTypes.map((type) => ({ type, status: false, reason, message })),
  };
}
