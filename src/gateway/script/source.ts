// The text of the Gateway's script, as it goes into a policy.
import { readFileSync } from 'node:fs';

const NO_LIMIT = 'local MAX_REQUEST_BYTES = nil';

/**
 * The build puts the file beside the bundle. Comments and indentation are dropped: an Object holds the text several times,
 * and before Envoy Gateway v1.10 any change to it replaces the listeners.
 */
const SCRIPT = readFileSync(new URL('gateway.lua', import.meta.url), 'utf8')
  .split('\n')
  .map((line) => line.trim())
  .filter((line) => line !== '' && !line.startsWith('--'))
  .join('\n');

/** Only a front door's script has a limit, and only that reads bodies. */
export function gatewayScript(maxRequestBytes?: number): string {
  return maxRequestBytes === undefined
    ? SCRIPT
    : SCRIPT.replace(NO_LIMIT, NO_LIMIT.replace('nil', String(maxRequestBytes)));
}

export function readsBodies(script: string): boolean {
  return !script.includes(NO_LIMIT);
}
