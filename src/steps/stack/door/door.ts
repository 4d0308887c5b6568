// Decides whether the policies for keys and for a front door are composed in this pass. This runs after the spec's
// patches, so it judges what would really be applied. abilities.ts then says whether they work.
import { ANNOTATION, KEY } from '../../../function/names.ts';
import { merge } from '../../../util/json-edit.ts';
import type { RenderedComponent } from '../install/rendered.ts';
import type { Stack } from '../stack.ts';
import { type ApiState, stateOf, withExtensionApis } from './extension-apis.ts';
import { findRivals, type Rivals } from './rivals.ts';

export interface Door {
  readonly components: readonly RenderedComponent[];
  /** Whether the stack is asked for each policy. One that has to give way is then still missing from `components`. */
  readonly wantsScript: boolean;
  readonly wantsBuffer: boolean;
  readonly lua: ApiState;
  readonly backends: ApiState;
  readonly rivals: Rivals;
}

const WAITS_FOR_CHART = { isError: false, message: `it waits for the values of ${KEY.controller}` };

/** The status goes by what the controller says of each policy. The poll is for a provider that does not watch. */
const FOLLOWED = { metadata: { annotations: { [ANNOTATION.pollInterval]: '60s' } }, spec: { watch: true } };

export function applyDoor(stack: Stack, rendered: readonly RenderedComponent[]): Door {
  const isWanted = (name: string): boolean => rendered.some((each) => each.name === name);
  const isInstalled = (name: string): boolean => stack.installed.ofComponent(name) !== undefined;
  const [wantsScript, wantsBuffer] = [isWanted(KEY.keyScript), isWanted(KEY.requestBuffer)];
  const components = withExtensionApis(rendered, [
    ...(wantsScript || isInstalled(KEY.keyScript) ? (['enableLua'] as const) : []),
    ...(stack.spec.gateway?.frontDoor ? (['enableBackend'] as const) : []),
  ]);
  const [lua, backends] = [
    stateOf(stack, components, 'enableLua'),
    stateOf(stack, components, 'enableBackend'),
  ];
  const rivals = findRivals(components);

  // A new policy gives way to the administrator's, which it could otherwise shut out. An installed one stays, as routes rely on it.
  function admit(policy: RenderedComponent, api: ApiState, rival: string | undefined): RenderedComponent[] {
    const isNew = !isInstalled(policy.name);
    if (api === 'Refused' || (isNew && rival !== undefined)) return [];
    if (isNew && api === 'Waiting') return [{ ...policy, resources: [], unavailable: WAITS_FOR_CHART }];
    const resources = policy.resources.map(({ key, resource }) => ({
      key,
      resource: merge(FOLLOWED, resource),
    }));
    return [{ ...policy, resources }];
  }

  return {
    components: components.flatMap((each) => {
      if (each.name === KEY.keyScript) return admit(each, lua, rivals.ofScript ?? rivals.forAuthorization);
      return each.name === KEY.requestBuffer ? admit(each, 'On', rivals.ofBuffer) : each;
    }),
    wantsScript,
    wantsBuffer,
    lua,
    backends,
    rivals,
  };
}
