// The Secret that holds an ApiKey's key. This is the only file that sees the key, and only its digest leaves it.
//
// Drawing a key is the one thing in any step that does not follow from the call. So it must happen once, however often the
// step runs and whatever it fails to observe. A key is drawn only if no Secret has the name and the XR's status records none.
// And the Secret with a new key can only be created, never applied over one that has appeared meanwhile.
import { randomBytes } from 'node:crypto';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { ANNOTATION, KEY } from '../../function/names.ts';
import type { Verdict } from '../../function/reasons.ts';
import { digestOf, keyPrefix, MAX_KEY_LENGTH, sha256 } from '../../gateway/script/contract.ts';
import { ApiKeyView } from '../../resources/views/api-key.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { SecretView } from '../../resources/views/secret.ts';
import { merge } from '../../util/json-edit.ts';
import type { JsonObject } from '../../util/json.ts';

const SECRET = { apiVersion: 'v1', kind: 'Secret' } as const;
const KEY_FIELD = 'OPENAI_API_KEY';
const URL_FIELD = 'OPENAI_BASE_URL';

/**
 * Crossplane writes with server-side apply, which ignores a resourceVersion when it creates, and otherwise refuses one that
 * is not the current one. No stored object has this one.
 */
const CREATE_ONLY = { metadata: { resourceVersion: '1' } };

export interface Issued {
  /** The Secret to compose. */
  readonly secret?: JsonObject;
  /** These two are set only once the key has been seen in its Secret. */
  readonly digest?: string | undefined;
  readonly secretName?: string | undefined;
  /** Undefined if the Secret holds all that it should. */
  readonly trouble?: Verdict<'KeyReady'> | undefined;
}

/** The ModelService in serviceRef. Its `url` is undefined until it has one. */
export interface BaseUrl {
  readonly service: string;
  readonly url: string | undefined;
}

export function issueKey(xr: NamespacedXr, baseUrl: BaseUrl | undefined): Issued {
  const { call, name, namespace } = xr;
  const { secretName, digest } = xrOf(call).as(ApiKeyView);
  // With no secretName, a digest is that of an earlier spec.sha256.
  const before = secretName === undefined ? {} : { secretName, digest };

  const observed = SecretView.observed(call, KEY.secret);
  if (observed) return keep(xr, observed, baseUrl, before);
  const answer = answerTo(call, lookupOf('secret', { ...SECRET, namespace, match: { name } }));
  if (!answer) {
    const message = 'Crossplane has not answered the lookup of its Secret yet.';
    return { ...before, trouble: { reason: 'WaitingForLookup', message } };
  }
  const found = answer[0] && new SecretView(answer[0]);
  if (found && isOwn(xr, found)) return keep(xr, found, baseUrl, before);
  if (found) {
    const message = `Secret ${name} exists, and this ApiKey did not make it. Delete that Secret, or give the ApiKey another name.`;
    return { ...before, trouble: { reason: 'Conflict', message } };
  }
  if (secretName !== undefined) return { ...before, trouble: lost(`Secret ${name} has been deleted`) };

  // A pod that started with the key and no URL would send the key to OpenAI.
  if (baseUrl && baseUrl.url === undefined) return { trouble: waitingForUrl(baseUrl) };
  const key = keyPrefix(name) + randomBytes(32).toString('hex');
  return {
    secret: merge(secretOf(xr, encode(key), baseUrl?.url && encode(baseUrl.url)), CREATE_ONLY),
    trouble: { reason: 'WaitingForSecret', message: `Secret ${name} is being created.` },
  };
}

/** A restored Secret has no owner. One that a deleted ApiKey of this name still owns holds a revoked key, and is about to go. */
function isOwn(xr: NamespacedXr, secret: SecretView): boolean {
  const { controllerUid } = secret;
  return controllerUid === undefined
    ? secret.annotation(ANNOTATION.apiKey) === markOf(xr)
    : controllerUid === xrOf(xr.call).uid;
}

function keep(xr: NamespacedXr, found: SecretView, baseUrl: BaseUrl | undefined, before: Issued): Issued {
  const encodedKey = found.encoded(KEY_FIELD);
  // While the service has no URL, the last one is better than none.
  const encodedUrl = baseUrl && (baseUrl.url === undefined ? found.encoded(URL_FIELD) : encode(baseUrl.url));
  const secret = secretOf(xr, encodedKey, encodedUrl);

  const key = Buffer.from(encodedKey ?? '', 'base64').toString();
  if (!isKeyOf(xr.name, key))
    return { ...before, secret, trouble: lost(`${KEY_FIELD} in Secret ${xr.name} is no key of this ApiKey`) };
  const issued = { secret, secretName: xr.name, digest: digestOf(xr.name, sha256(key)) };
  if (baseUrl && encodedUrl === undefined) return { ...issued, trouble: waitingForUrl(baseUrl) };
  if (!baseUrl || encodedUrl === found.encoded(URL_FIELD)) return issued;
  const message = `${URL_FIELD} is being written to Secret ${xr.name}.`;
  return { ...issued, trouble: { reason: 'WaitingForSecret', message } };
}

function isKeyOf(name: string, key: string): boolean {
  const prefix = keyPrefix(name);
  return key.startsWith(prefix) && key.length <= MAX_KEY_LENGTH && /^[!-~]+$/.test(key.slice(prefix.length));
}

function secretOf(xr: NamespacedXr, key: string | undefined, url: string | undefined): JsonObject {
  return {
    ...SECRET,
    metadata: { name: xr.name, annotations: { [ANNOTATION.apiKey]: markOf(xr) } },
    data: { [KEY_FIELD]: key, [URL_FIELD]: url },
  };
}

const markOf = ({ namespace, name }: NamespacedXr): string => `${namespace}/${name}`;

const encode = (text: string): string => Buffer.from(text).toString('base64');

function lost(what: string): Verdict<'KeyReady'> {
  const message = `${what}. Whoever has the key can still use it, and it cannot be worked out again. Restore the Secret, or create a new ApiKey and delete this one.`;
  return { reason: 'SecretLost', message };
}

function waitingForUrl({ service }: BaseUrl): Verdict<'KeyReady'> {
  const message = `The Secret waits for the URL of ModelService ${service}. Check that it exists and has a front door, or remove serviceRef.`;
  return { reason: 'WaitingForSecret', message };
}
