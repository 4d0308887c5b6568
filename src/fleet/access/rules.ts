// The parts of an HTTPRoute that check keys. A rule that needs a key matches on its digest, and a last rule answers 401.
// Both are in one HTTPRoute, so there is no moment at which a route is in force without its check.
import { DIGEST_HEADER, DIGEST_LENGTH } from '../../gateway/script/contract.ts';
import { directResponse } from '../../resources/route-filter.ts';
import type { HttpRouteView } from '../../resources/views/http-route.ts';
import type { JsonObject } from '../../util/json.ts';

/** Gateway API allows 4,096 characters in a header match, which is 124 digests with a bar between them. */
export const DIGESTS_IN_MATCH = Math.floor((4096 + 1) / (DIGEST_LENGTH + 1));

/** No text comes before its own start, so this matches nothing. */
const NO_KEY = 'none^';

const DIGEST = new RegExp(`^[0-9a-f]{${DIGEST_LENGTH}}$`);

/** A digest goes into a regular expression, so any other text in an ApiKey's status is ignored. */
export function isDigest(text: string): boolean {
  return DIGEST.test(text);
}

/**
 * Header matches that together hold these digests. Each needs a match, or a rule, of its own. With no digests there is still
 * one, which no request meets, because a rule with no match would take every request.
 */
export function keyMatches(digests: readonly string[]): JsonObject[] {
  return Array.from({ length: Math.ceil(digests.length / DIGESTS_IN_MATCH) || 1 }, (_, index) => ({
    type: 'RegularExpression',
    name: DIGEST_HEADER,
    value: digests.slice(index * DIGESTS_IN_MATCH, (index + 1) * DIGESTS_IN_MATCH).join('|') || NO_KEY,
  }));
}

/** The digests that any rule of an HTTPRoute matches. Undefined if none asks for a key. */
export function digestsIn(httpRoute: HttpRouteView | undefined): string[] | undefined {
  const values = [...new Set(httpRoute?.matchedValues(DIGEST_HEADER))];
  return values.length > 0
    ? [...new Set(values.flatMap((value) => value.split('|')))].filter(isDigest)
    : undefined;
}

/** The spec of the HTTPRouteFilter that answers a missing or a wrong key, as OpenAI's API does. */
export const WRONG_KEY = directResponse(401, {
  error: {
    message:
      'The API key is missing, is wrong, or does not open this URL. Send it as Authorization: Bearer KEY.',
    type: 'invalid_request_error',
    param: null,
    code: 'invalid_api_key',
  },
});
