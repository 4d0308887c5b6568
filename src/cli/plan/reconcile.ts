// One pass of Crossplane over one XR, with the function's own code.
import type { CallInput, DesiredSoFar } from '../../function/call.ts';
import type { Condition, Desired, Plan, Requirement } from '../../function/plan.ts';
import { runStep } from '../../steps/run.ts';
import { type Document, documentOf } from '../../util/document.ts';
import { withField } from '../../util/json-edit.ts';
import { asObject, asObjects, type JsonObject } from '../../util/json.ts';
import { composed, replaced, timestampOf } from './apply.ts';
import { type Composition, isOurStep } from './compositions.ts';
import type { ControlPlane } from './control-plane.ts';
import { composesUnseen, isMarkedOurs, standIns } from './other-steps.ts';
import type { Stored } from './stored.ts';

/** Crossplane gives up on a step whose lookups have not settled by then. */
const MAX_CALLS = 6;

export interface Pass {
  readonly composition: Composition;
  /** Set if a step returned a Fatal result, on which nothing is applied. `step` is its index in the pipeline. */
  readonly refusal?: { readonly step: number; readonly message: string };
  /** The ids of what our steps compose, in order of install. */
  readonly composed: readonly string[];
  readonly conditions: readonly Condition[];
  readonly requirements: readonly Requirement[];
}

export function reconcile(plane: ControlPlane, xr: Stored, composition: Composition, now: number): Pass {
  const { pipeline } = composition;
  const observed = new Map(plane.composedBy(xr).map((each) => [each.key ?? '', each]));
  const comesAfterOthers = pipeline.slice(0, pipeline.findLastIndex(isOurStep) + 1).some(composesUnseen);
  const theirs = comesAfterOthers ? standIns(pipeline, observed) : new Map<string, DesiredSoFar>();

  const desired = new Map<string, Desired>();
  const plans: Plan[] = [];
  // The status starts as it is, as some of it may come from a step that is skipped.
  let withStatus: JsonObject = { status: xr.json.status };
  for (const [index, step] of pipeline.entries()) {
    if (!isOurStep(step)) continue;
    const ours = [...desired].map(([key, { resource, ready }]): [string, DesiredSoFar] => [
      key,
      { document: documentOf(resource), ready },
    ]);
    const plan = runWithLookups(plane, {
      input: documentOf(step.input),
      composite: xr.document,
      observed: new Map([...observed].map(([key, { document }]) => [key, document])),
      desired: {
        composite: {
          document: documentOf(withStatus),
          ready: plans.some(({ ready }) => !ready) ? false : undefined,
        },
        resources: new Map([...theirs, ...ours]),
      },
      schemas: new Map(),
      now,
    });
    const fatal = plan.events.find(({ severity }) => severity === 'Fatal');
    if (fatal)
      return {
        composition,
        refusal: { step: index, ...fatal },
        composed: [],
        conditions: [],
        requirements: [],
      };
    plans.push(plan);
    for (const [key, each] of plan.resources) desired.set(key, each);
    for (const { path, value } of plan.status) withStatus = withField(withStatus, path, value);
  }

  const hasOthers = pipeline.some(composesUnseen);
  for (const [key, resource] of observed)
    if (!desired.has(key) && (!hasOthers || isMarkedOurs(resource))) plane.delete(resource);
  const wanted = [...desired]
    .filter(([key]) => !theirs.has(key))
    .map(([key, { resource }]) => composed(xr, key, resource, observed.get(key)));
  for (const each of wanted) plane.put(replaced(plane.get(each.id), each, now));

  const conditions = plans.flatMap((plan) => plan.conditions);
  const ready = [...plans, ...desired.values()].every((each) => each.ready);
  const all = [
    ...conditions,
    { type: 'Synced', status: true, reason: 'ReconcileSuccess', message: '' },
    { type: 'Ready', status: ready, reason: ready ? 'Available' : 'Creating', message: '' },
  ];
  plane.put(
    xr.with({ status: { ...asObject(withStatus.status), conditions: storedConditions(xr, all, now) } }),
  );
  return {
    composition,
    composed: wanted.map(({ id }) => id),
    conditions,
    requirements: plans.flatMap((plan) => [...plan.requirements.values()]),
  };
}

/** Calls the step until it asks for nothing new. */
function runWithLookups(plane: ControlPlane, call: Omit<CallInput, 'required'>): Plan {
  const required = new Map<string, Document[]>();
  for (let calls = 1; ; calls++) {
    const { plan } = runStep({ ...call, required });
    const unanswered = [...plan.requirements].filter(([name]) => !required.has(name));
    if (unanswered.length === 0 || calls === MAX_CALLS) return plan;
    for (const [name, requirement] of unanswered)
      required.set(
        name,
        plane.find(requirement).map(({ document }) => document),
      );
  }
}

/** Crossplane never removes a condition, and keeps the time of one that has not changed. */
function storedConditions(xr: Stored, conditions: readonly Condition[], now: number): JsonObject[] {
  const byType = new Map(asObjects(asObject(xr.json.status).conditions).map((each) => [each.type, each]));
  for (const { type, status, reason, message } of conditions) {
    const old = xr.condition(type);
    const isSame = old?.status === status && old.reason === reason && (old.message ?? '') === message;
    const lastTransitionTime = isSame ? byType.get(type)?.lastTransitionTime : timestampOf(now);
    byType.set(type, { type, status: status ? 'True' : 'False', reason, message, lastTransitionTime });
  }
  return [...byType.values()];
}
