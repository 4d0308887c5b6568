// If a status has a field that the XRD lacks, Crossplane stores none of it, conditions included, and says why only in
// an event. So before a field is written for the first time, it is checked against the XR's schema.
import type { StatusPaths } from '../../api/inputs.ts';
import type { Call } from '../../function/call.ts';
import { listSome } from '../../function/message.ts';
import type { Plan, StatusField } from '../../function/plan.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { SchemaView } from '../../resources/views/schema.ts';
import { formatFieldPath } from '../../util/field-path.ts';
import type { GatewayVerdict } from '../readiness/rules.ts';
import { statusFields, type StatusValues } from './status.ts';

const XR_SCHEMA = 'xr';

export interface Fitted {
  /** Without the fields that the XRD lacks. */
  readonly status: readonly StatusField[];
  readonly verdict: GatewayVerdict;
  readonly schemaRequirements: NonNullable<Plan['schemaRequirements']>;
}

/** A field that cannot be written takes the place of Available. Any other verdict stands. */
export function fitToXrd(
  call: Call,
  paths: StatusPaths,
  values: StatusValues,
  verdict: GatewayVerdict,
): Fitted {
  const xr = xrOf(call);
  const { apiVersion, kind } = xr;
  const fields = statusFields(paths, values);
  // A field that the XR has already is known to fit. So at rest nothing is asked for, which saves a second call.
  const fresh = fields.filter(({ path, value }) => value !== undefined && xr.valueAt(path) === undefined);
  if (fresh.length === 0 || !apiVersion || !kind)
    return { status: fields, verdict, schemaRequirements: new Map() };

  const schema = call.schemas.get(XR_SCHEMA);
  const lacking = schema ? fresh.filter(({ path }) => new SchemaView(schema).lacks(path)) : [];
  const names = listSome(
    lacking.map(({ path }) => formatFieldPath(path)),
    8,
    ', ',
  );
  const message = `The XRD of ${kind} lacks ${names}, so that cannot be published. Add it to the XRD, or change the Input's status.`;
  return {
    status: fields.map((field) => (lacking.includes(field) ? { ...field, value: undefined } : field)),
    verdict:
      lacking.length > 0 && verdict.reason === 'Available' ? { reason: 'FieldNotInXRD', message } : verdict,
    schemaRequirements: new Map([[XR_SCHEMA, { apiVersion, kind }]]),
  };
}
