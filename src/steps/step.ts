import type * as z from 'zod';
import type { Call } from '../function/call.ts';
import type { Desired, Event, StatusField } from '../function/plan.ts';
import type { ConditionType, Verdict, Verdicts } from '../function/reasons.ts';
import type { Parsed } from '../input/problem.ts';
import type { ResourceView } from '../resources/views/resource.ts';

/** What a step returns. run.ts turns it into a Plan, whose fields of the same names are described there. */
export interface StepResult<C extends ConditionType = never> {
  readonly resources: ReadonlyMap<string, Desired>;
  readonly ready: boolean;
  readonly status: readonly StatusField[];
  /** One for each of the step's conditions. The first gives its reason to the metrics. */
  readonly verdicts: Verdicts & { readonly [T in C]: Verdict<T> };
  readonly events?: readonly Event[];
  /** What it has looked up, relies on, and has not found at work. An XR that was just restored waits for these. */
  readonly absent?: readonly string[];
  readonly ttlSeconds: number;
}

/** One kind of Input. `C` is the conditions that it sets in every pass. */
export interface Step<C extends ConditionType> {
  /** The schema of its Input, from which the CRD and the reference are generated. */
  readonly input: z.ZodType;
  /** All of these turn False when the Input or the spec is refused, and during a restore. A map, so that the compiler misses none. */
  readonly conditionTypes: Readonly<Record<C, true>>;
  /** Whether a key is one of this step's. Without `observed`, it may say no if that resource bears this function's labels. */
  ownsKey(key: string, observed?: ResourceView): boolean;
  /** What the Input wants put before each condition's type. */
  conditionPrefix?(call: Call): string;
  /**
   * Fails only for a wrong Input or spec, as a failure freezes the XR. Anything else that is missing or bad gives a
   * condition, and what is observed stays desired.
   */
  run(call: Call): Parsed<StepResult<C>>;
}

/** A step of any kind. */
export interface AnyStep extends Omit<Step<never>, 'run'> {
  run(call: Call): Parsed<StepResult>;
}
