// `kubectl wait` ignores an XR's conditions while its status.observedGeneration is behind its generation. So that field
// moves on only when the conditions describe the present spec: Crossplane has applied what we composed for it, each
// composed resource has reported on that, and the conditions that follow are stored. They must be stored first, as
// Crossplane writes an XR's status fields one write before its conditions.
import type { Call } from '../function/call.ts';
import { conditionsFrom } from '../function/reasons.ts';
import { fitToSchema } from '../resources/status-schema.ts';
import { asManaged } from '../resources/views/as-managed.ts';
import { ResourceView, xrOf } from '../resources/views/resource.ts';
import type { FieldPath } from '../util/field-path.ts';
import { asNumber } from '../util/json.ts';
import type { StepResult } from './step.ts';

/** Gives the status field at `path` its value, if the Input names one. */
export function withObservedGeneration<Result extends StepResult>(
  call: Call,
  path: FieldPath | undefined,
  result: Result,
): Result {
  if (!path) return result;
  const { status } = fitToSchema(call, [{ path, value: describedGeneration(call, result, path) }]);
  return { ...result, status: [...result.status.filter((field) => field.path !== path), ...status] };
}

type Composed = Pick<StepResult, 'resources' | 'verdicts'>;

/** The value for the field at `path`. */
export function describedGeneration(
  call: Call,
  composed: Composed,
  path: FieldPath = ['status', 'observedGeneration'],
): number | undefined {
  const xr = xrOf(call);
  const stored = asNumber(xr.valueAt(path));
  // It starts at 0, as both kubectl wait and hasReported take an XR without the field to be up to date.
  return stored === xr.generation || hasCaughtUp(call, composed) ? xr.generation : (stored ?? 0);
}

function hasCaughtUp(call: Call, { resources, verdicts }: Composed): boolean {
  const xr = xrOf(call);
  return (
    xr.isSynced &&
    conditionsFrom(verdicts).every(({ type, reason }) => xr.condition(type)?.reason === reason) &&
    [...resources.keys()].every((key) => hasReported(ResourceView.observed(call, key)))
  );
}

function hasReported(resource: ResourceView | undefined): boolean {
  if (!resource) return false;
  const { generation, observedGeneration = generation } = resource;
  return asManaged(resource)?.hasReported ?? observedGeneration === generation;
}
