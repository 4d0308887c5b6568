// Which keys an endpoint accepts, as its `keys` field says, and the condition that compares this with the keys that exist.
// Every ApiKey reads these fields, so they hold only the start of each digest. That decides what is reported, and in which
// order keys are rolled out. What a Gateway lets in is always decided by the whole digest.
import { listSome } from '../../function/message.ts';
import type { Verdict } from '../../function/reasons.ts';

const ID_LENGTH = 8;
const NONE = 'none';

const idOf = (digest: string): string => digest.slice(0, ID_LENGTH);

/** The `keys` of an endpoint that accepts these digests. */
export function keysField(digests: readonly string[]): string {
  return digests.map(idOf).sort().join(' ') || NONE;
}

/** Whether an endpoint with these `keys` accepts a digest. False for one that has no such field. */
export function accepts(keys: string | undefined, digest: string): boolean {
  return keys?.includes(idOf(digest)) === true;
}

export interface KeyedEndpoint {
  readonly name: string;
  /** Undefined if it may still take requests with no key. */
  readonly keys: string | undefined;
  /** How many of those still open a route that their ApiKey no longer names. Only a front door has several routes. */
  readonly tooWide?: number;
  /** What keeps it from following a change, if that is known. */
  readonly why: string | undefined;
}

/** `wanted` has the digests that the endpoints are given. `tooMany` counts the keys that there was no room for. */
export function keysVerdict(
  endpoints: readonly KeyedEndpoint[],
  wanted: readonly string[],
  tooMany: number,
): Verdict<'KeysApplied'> {
  const ids = new Set(wanted.map(idOf));
  const behind = (
    describe: (accepted: string[] | undefined, tooWide: number) => string | undefined,
  ): string[] =>
    endpoints.flatMap(({ name, keys, tooWide = 0, why }) => {
      const what = describe(
        keys?.split(' ').filter((id) => id !== NONE),
        tooWide,
      );
      return what === undefined ? [] : `${name} ${what}${why === undefined ? '' : `: ${why}`}`;
    });

  const open = behind((accepted, tooWide) => {
    if (!accepted) return 'may still take requests with no key';
    const revoked = accepted.filter((id) => !ids.has(id)).length;
    if (revoked > 0) return `still accepts ${count(revoked, 'revoked key')}`;
    return tooWide > 0 ? `still lets ${count(tooWide, 'key')} call a revoked route` : undefined;
  });
  if (open.length > 0) return { reason: 'RevocationPending', message: `${listSome(open)}.` };
  if (tooMany > 0) {
    const message = `There is room for ${count(wanted.length, 'key')}, so the newest ${tooMany} are left out. Delete some ApiKeys, or let each open fewer routes.`;
    return { reason: 'TooManyKeys', message };
  }
  const lacking = behind((accepted = []) => {
    const missing = ids.size - new Set(accepted).size;
    return missing > 0 ? `does not accept ${count(missing, 'key')} yet` : undefined;
  });
  if (lacking.length > 0) return { reason: 'WaitingForEndpoints', message: `${listSome(lacking)}.` };
  const message =
    wanted.length > 0
      ? `Every endpoint accepts ${count(wanted.length, 'key')}, and no other.`
      : 'No ApiKey opens it, so every request gets a 401.';
  return { reason: 'Available', message };
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
