// AI Gateway takes a picker's name for that of a Service, and copies it unescaped into Envoy's configuration. Given a "/", it
// drops the picker and lets a header of the client's choose the backend. Given a line break, it breaks the listener for
// every tenant. Our XRD refuses such a name, but one can still come from an earlier version or from another XRD. To fail
// the step then would leave the InferencePool in place, so the pool goes on without that name instead.
import { dnsLabel } from '../../api/fields.ts';
import { poolSpec, type PoolSpec } from '../../api/fleet-spec.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { InferencePoolView } from '../../resources/views/inference-pool.ts';
import { ObjectView } from '../../resources/views/object.ts';

type Picker = PoolSpec['endpointPickerRef'];

export interface CheckedSpec {
  /** The spec, with no picker that is unsafe to compose. */
  readonly spec: PoolSpec;
  /** Set if the picker that was asked for is not used. */
  readonly mistake?: string;
}

export function withSafePicker(xr: NamespacedXr, spec: PoolSpec): CheckedSpec {
  if (!spec.endpointPickerRef || isSafe(spec.endpointPickerRef)) return { spec };
  const installed = installedPickers(xr).find(isSafe);
  const meanwhile = installed ? `the pool keeps its picker ${installed.name}` : 'requests bypass the picker';
  return {
    spec: { ...spec, endpointPickerRef: installed },
    mistake: `endpointPickerRef.name must be the name of a Service in this namespace: at most 63 lower-case letters, digits and "-". Until you correct it, ${meanwhile}.`,
  };
}

function isSafe(picker: Picker): boolean {
  return dnsLabel.safeParse(picker?.name).success;
}

function installedPickers({ call, objects }: NamespacedXr): Picker[] {
  return objects
    .filter(({ part }) => part === 'pool')
    .map(({ text }) => ObjectView.observed(call, text)?.manifestAs(InferencePoolView).pickerRef)
    .map((picker) => poolSpec.shape.endpointPickerRef.safeParse(picker).data);
}
