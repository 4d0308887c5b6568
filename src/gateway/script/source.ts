// The text of the Gateway's script, as it goes into a policy.
//
// Envoy's own filters cannot replace the script. apiKeyAuth needs the key itself on every cluster, and provider-kubernetes
// would copy it into a status. json_to_metadata needs an EnvoyPatchPolicy, and reads no multipart form. The script holds
// no key and no model, so it does not change when they do. test/cli/script.test.ts runs it in real Envoy.
import { readFileSync } from 'node:fs';

const LIMIT = 'local MAX_REQUEST_BYTES = ';

/**
 * The build puts the file beside the bundle. Comments and indentation are dropped: an Object holds the text several times,
 * and before Envoy Gateway v1.10 any change to it replaces the listeners.
 */
const SCRIPT = readFileSync(new URL('gateway.lua', import.meta.url), 'utf8')
  .split('\n')
  .map((line) => line.trim())
  .filter((line) => line !== '' && !line.startsWith('--'))
  .join('\n');

const [FOR_KEYS = '', FOR_BODIES = ''] = SCRIPT.split(`${LIMIT}0`);

/** Only a front door has a limit, and only that gets the part which reads bodies. */
export function gatewayScript(maxRequestBytes?: number): string {
  return maxRequestBytes === undefined ? FOR_KEYS : `${FOR_KEYS}${LIMIT}${maxRequestBytes}${FOR_BODIES}`;
}

export function readsBodies(script: string): boolean {
  return script.includes(LIMIT);
}
