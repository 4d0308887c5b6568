// An address that the XRD has no field for cannot be published, so the Gateway's condition says that.
import type { StatusPaths } from '../../api/inputs.ts';
import type { Call } from '../../function/call.ts';
import { listSome } from '../../function/message.ts';
import type { StatusField } from '../../function/plan.ts';
import { fitToSchema } from '../../resources/status-schema.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { formatFieldPath } from '../../util/field-path.ts';
import type { GatewayVerdict } from '../readiness/rules.ts';
import { statusFields, type StatusValues } from './status.ts';

export interface Fitted {
  /** Without the fields that the XRD lacks. */
  readonly status: readonly StatusField[];
  readonly verdict: GatewayVerdict;
}

/** A field that cannot be written takes the place of Available. Any other verdict stands. */
export function fitToXrd(
  call: Call,
  paths: StatusPaths,
  values: StatusValues,
  verdict: GatewayVerdict,
): Fitted {
  const { status, lacking } = fitToSchema(call, statusFields(paths, values));
  // A cluster works without these fields, and an upgrade can bring them before the XRD that has them.
  const optional = [paths.exposure, paths.tenants, paths.charts].map((path) => formatFieldPath(path ?? []));
  const needed = lacking.filter((path) => !optional.includes(path) && !path.endsWith('.namespaceSelector'));
  if (needed.length === 0 || verdict.reason !== 'Available') return { status, verdict };
  const message = `The XRD of ${xrOf(call).kind ?? ''} lacks ${listSome(needed, 8, ', ')}, so that cannot be published. Add it to the XRD, or change the Input's status.`;
  return { status, verdict: { reason: 'FieldNotInXRD', message } };
}
