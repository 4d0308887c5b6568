// Which live XRs the user asks to delete, with --delete and --prune.
import { suggest } from '../../input/problem.ts';
import { failed, ok, type Result } from '../../util/result.ts';
import type { Compositions } from './compositions.ts';
import type { ControlPlane } from './control-plane.ts';
import type { Files } from './files.ts';
import { type Stored, titleOf } from './stored.ts';

export interface DeletionOptions {
  /** Each is KIND/NAME or KIND/NAMESPACE/NAME. */
  readonly delete: readonly string[];
  readonly prune: boolean;
  readonly namespace: string;
}

export function xrsToDelete(
  { wanted }: Files,
  plane: ControlPlane,
  compositions: Compositions,
  options: DeletionOptions,
): Result<Stored[], string[]> {
  // Another function's XR counts too if it composes one of ours, which would go with it.
  const ours = plane.all().filter((each) => compositions.isXr(each));
  const xrs = [...new Set(ours.flatMap((xr) => [xr, ...plane.ancestorsOf(xr)]))];
  const named = options.delete.map((text) => xrNamed(text, xrs, options.namespace));
  const problems = named.flatMap((each) => (each.ok ? [] : each.error));
  if (problems.length > 0) return failed(problems);
  const pruned = options.prune ? xrs.filter(({ id, key }) => key === undefined && !wanted.has(id)) : [];
  return ok([...named.flatMap((each) => (each.ok ? each.value : [])), ...pruned]);
}

function xrNamed(text: string, xrs: readonly Stored[], defaultNamespace: string): Result<Stored> {
  const pathOf = ({ kind, namespace, name }: Stored): string =>
    [kind, namespace, name].filter(Boolean).join('/');
  const spellings = [text, text.replace('/', `/${defaultNamespace}/`)].map((each) => each.toLowerCase());
  const xr = xrs.find((each) => spellings.includes(pathOf(each).toLowerCase()));
  if (!xr) {
    const fix = xrs.length > 0 ? suggest(text, xrs.map(pathOf)) : 'give the live resources too';
    return failed(`--delete ${text}: no live XR has that KIND/NAME or KIND/NAMESPACE/NAME; ${fix}`);
  }
  return xr.composer
    ? failed(`--delete ${text}: ${titleOf(xr.composer)} composes it, and would do so again; name that XR`)
    : ok(xr);
}
