// Who may call which of a service's models, and what each of them sees under /v1/models.
import { EVERY_ROUTE, MAX_KEYS } from '../../api/api-key.ts';
import { type IssuedKey, opens } from '../../fleet/access/find-keys.ts';
import { DIGESTS_IN_MATCH } from '../../fleet/access/rules.ts';
import { MAX_RULES } from '../../fleet/paths.ts';
import { groupBy } from '../../util/group.ts';
import { LIMITS } from '../../util/limits.ts';
import { digest } from '../../util/text.ts';
import type { Model } from './models.ts';

export interface Callers {
  /** If this is false, the front door lets everyone in, and keys matter only to `audiences`. */
  readonly needKeys: boolean;
  /** Whether the service or any of its models needs a key. A client sends its key with every request, whatever the model. */
  readonly sendKeys: boolean;
  /** The digests of the keys that open every route. No model's HTTPRoute has to name these. */
  readonly general: readonly string[];
  /** The digests of the keys that open only some routes, each with those of its routes that the service has. */
  readonly limited: ReadonlyMap<string, readonly string[]>;
  /** The same, by route. */
  readonly byRoute: ReadonlyMap<string, readonly string[]>;
  /** How many keys there is no room for. */
  readonly tooMany: number;
  readonly audiences: readonly Audience[];
  /** How many keys work, but have no room for their list of models. */
  readonly unlisted: number;
}

/** The callers who see the same models. */
export interface Audience {
  /** It follows from what their ApiKeys say, so that it stays while routes come and go. */
  readonly id: string;
  /** Undefined for all who are in no other audience. */
  readonly digests: readonly string[] | undefined;
  readonly models: readonly Model[];
}

/** About what a list takes for a model, besides its name, which can grow sixfold when it is escaped. */
const ENTRY_BYTES = 130;

/** `keys` come oldest first, and so do not lose their room to newer ones. */
export function callersOf(
  needKeys: boolean,
  keys: readonly IssuedKey[],
  models: readonly Model[],
  doorCount: number,
): Callers {
  const byName = new Map(models.map((model) => [model.route, model]));
  const general: string[] = [];
  const limited = new Map<string, string[]>();
  const byRoute = new Map(models.map(({ route }): [string, string[]] => [route, []]));
  const admitted: IssuedKey[] = [];
  let grantsLeft = LIMITS.serviceGrants / doorCount;
  let tooMany = 0;

  for (const key of keys) {
    const isGeneral = key.routes.includes(EVERY_ROUTE);
    const opened = isGeneral ? [] : [...new Set(key.routes)].flatMap((route) => byName.get(route) ?? []);
    if (!isGeneral && opened.length === 0) continue;
    const grants = opened.reduce((sum, { paths = [] }) => sum + paths.length, 0);
    const isFull = opened.some((model) => (byRoute.get(model.route)?.length ?? 0) >= roomOn(model));
    if (admitted.length >= MAX_KEYS || grants > grantsLeft || isFull) {
      tooMany++;
      continue;
    }
    admitted.push(key);
    grantsLeft -= grants;
    if (isGeneral) general.push(key.digest);
    else
      limited.set(
        key.digest,
        opened.map(({ route }) => route),
      );
    for (const { route } of opened) byRoute.get(route)?.push(key.digest);
  }

  const lists = audiencesOf(needKeys, admitted, models, doorCount);
  const sendKeys = needKeys || models.some(({ needsKey }) => needsKey);
  return needKeys
    ? { needKeys, sendKeys, general, limited, byRoute, tooMany, ...lists }
    : { needKeys, sendKeys, general: [], limited: new Map(), byRoute: new Map(), tooMany: 0, ...lists };
}

/** A model's HTTPRoute has a rule for each path and each match's worth of keys. One place is taken by all general keys. */
function roomOn({ paths = [] }: Model): number {
  return Math.floor(MAX_RULES / Math.max(paths.length, 1)) * DIGESTS_IN_MATCH - 1;
}

function audiencesOf(
  needKeys: boolean,
  keys: readonly IssuedKey[],
  models: readonly Model[],
  doorCount: number,
): Pick<Callers, 'audiences' | 'unlisted'> {
  const isOpen = ({ needsKey }: Model): boolean => !needKeys && !needsKey;
  const audiences: Audience[] = needKeys
    ? []
    : [{ id: 'anyone', digests: undefined, models: models.filter(isOpen) }];
  const sizes = new Map(
    models.map((model) => [
      model,
      ENTRY_BYTES + JSON.stringify(model.name).replaceAll('%', '\\u0025').length,
    ]),
  );
  const groups = groupBy(keys, ({ routes }) =>
    routes.includes(EVERY_ROUTE) ? 'all' : digest(10, ...routes.toSorted()),
  );
  // The general keys come first, so there is always room for their list.
  const ordered = [...groups].sort(([a], [b]) => Number(b === 'all') - Number(a === 'all'));
  let bytesLeft = LIMITS.serviceListBytes / doorCount;
  let unlisted = 0;
  for (const [id, members] of ordered) {
    const [key] = members;
    const hasRoom = audiences.length < LIMITS.serviceLists / doorCount && bytesLeft > 0;
    if (!key || !hasRoom) {
      unlisted += members.length;
      continue;
    }
    const seen = models.filter((model) => isOpen(model) || opens(key, model.route));
    bytesLeft -= seen.reduce((sum, model) => sum + (sizes.get(model) ?? 0), 0);
    audiences.push({ id, digests: members.map((each) => each.digest), models: seen });
  }
  return { audiences, unlisted };
}
