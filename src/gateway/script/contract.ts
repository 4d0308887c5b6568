// What the Gateway's script, gateway.lua, and the HTTPRoutes agree on. The script sets some headers, and Envoy then matches
// the request again. The HTTPRoutes decide: a request with no digest matches no keyed rule, so a missing script opens nothing.
//
// Envoy runs the script only for a request that matches some rule as it arrives. So every path that has a rule on one of
// these headers also needs a rule on none, such as the one that answers 401.
import { createHash } from 'node:crypto';

/** Envoy Gateway refuses a client's header that has an underscore. So remove these before the next hop, which would too. */
export const DIGEST_HEADER = 'x_key_digest';
export const MODEL_HEADER = 'x_model';
export const SCOPE_HEADER = 'x_key_scope';

/**
 * A front door sets this header where it passes a key on. The next Gateway's script then removes both, once it has the digest.
 * So the key reaches no model server, even while a route changes its `access` and its cluster is ahead of the door or behind it.
 */
export const HIDE_KEY_HEADER = 'x-hide-key';

/** A keyed rule sets this header to CALLER_VALUE, which Envoy replaces with the name in the key. */
export const CALLER_HEADER = 'x-caller';
export const CALLER_VALUE = '%DYNAMIC_METADATA(serving-stack:caller)%';

/**
 * How every key of an ApiKey starts, also one that the user makes. The rest is the secret, in printable ASCII with no
 * space. A client sends `Authorization: Bearer KEY`.
 */
export function keyPrefix(apiKeyName: string): string {
  return `sk-${apiKeyName}_`;
}

/** The script ignores a longer key. */
export const MAX_KEY_LENGTH = 512;

/** In lower-case hexadecimal, as `sha256sum` prints it. */
export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export const DIGEST_LENGTH = 32;

/**
 * The value of DIGEST_HEADER, from the SHA-256 of the whole key. The script takes the name from the key, and a route takes
 * it from the ApiKey. So a key that holds another name matches nothing, and the caller's name cannot be forged.
 */
export function digestOf(apiKeyName: string, keySha256: string): string {
  return sha256(`${apiKeyName}:${keySha256.toLowerCase()}`).slice(0, DIGEST_LENGTH);
}

/** The script takes a body with a longer name, in UTF-8, to name no model. */
export const MAX_MODEL_BYTES = 1024;

/** The value of MODEL_HEADER, for an Exact match. That takes only ASCII, so most other bytes of the name become `%XX`. */
export function encodeModel(modelName: string): string {
  return modelName.replace(/[^\w./-]+/g, (text) =>
    Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}

/**
 * The script reads a body only on a front door, and only for a POST that, with its digest:
 * - matches one of the first two rules of an HTTPRoute whose name ends like this, and
 * - has a path that starts with `/NAMESPACE.`, for that HTTPRoute's namespace. No ModelRoute has such a path.
 *
 * So those rules match the service's keys, and answer 404 for an unknown model. A wrong key falls to a later rule, and is
 * refused before its body is read. The script itself answers 400 if the body names no model, and 413 if its Content-Length
 * is over the limit. Otherwise it sets MODEL_HEADER and SCOPE_HEADER.
 */
export const SERVICE_ROUTE_SUFFIX = '.model-service';

/**
 * SCOPE_HEADER has this value after the first rule, which is for callers that may use every model, and the digest after the
 * second. So a model's HTTPRoute need list only the keys that are limited to some routes.
 */
export const ALL_SCOPE = 'all';
