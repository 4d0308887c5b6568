import { LABEL } from '../function/names.ts';
import { labelValueOf } from './naming.ts';

/** A route puts this on its HTTPRoute, and the traffic limits of that Gateway's stack select by it. */
export function gatewayLabel(gatewayName: string): Record<string, string> {
  return { [LABEL.gateway]: labelValueOf(gatewayName) };
}
