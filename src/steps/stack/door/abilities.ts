// Whether the Gateway checks keys and works as a front door, and if not, why not and the fix. Tenants read these words too.
import type { Ability } from '../../../api/statuses.ts';
import { quote } from '../../../function/message.ts';
import { KEY } from '../../../function/names.ts';
import { readsBodies } from '../../../gateway/script/source.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { PolicyView } from '../../../resources/views/policy.ts';
import { xrOf } from '../../../resources/views/resource.ts';
import { ServingStackView } from '../../../resources/views/serving-stack.ts';
import type { ComponentStatus } from '../install/progress.ts';
import type { Stack } from '../stack.ts';
import { BUFFER_POLICY, SCRIPT_POLICY, statedApiKeys } from './components.ts';
import type { Door } from './door.ts';

export interface Abilities {
  /** Each is undefined if the stack is not asked for it. */
  readonly apiKeys: Ability | undefined;
  readonly frontDoor: Ability | undefined;
  /** Sentences for ComponentsReady, about what the administrator has to fix. */
  readonly warnings: readonly string[];
}

interface Hindrance {
  readonly message: string;
  /** False if it passes by itself. */
  readonly needsFix: boolean;
}

interface OurPolicy {
  readonly component: string;
  readonly kind: string;
  /** What to do if the administrator has a policy of the same kind. */
  readonly howToShare: string;
  /** What to do if Envoy Gateway finds ours invalid. */
  readonly howToFix: string;
}

const SCRIPT: OurPolicy = {
  component: KEY.keyScript,
  kind: SCRIPT_POLICY,
  howToShare: `move its settings into patches.${KEY.keyScript} and remove it, or set gateway.apiKeys to false`,
  howToFix: "check that Envoy Gateway's extensionApis.enableLua is true, or set gateway.apiKeys to false",
};

const BUFFER: OurPolicy = {
  component: KEY.requestBuffer,
  kind: BUFFER_POLICY,
  howToShare: `set its connection.bufferLimit and both of its http2 window sizes to gateway.maxRequestBytes, and switch off the component ${KEY.requestBuffer}`,
  howToFix: `check patches.${KEY.requestBuffer}`,
};

const fault = (message: string): Hindrance => ({ message, needsFix: true });
const delay = (message: string): Hindrance => ({ message, needsFix: false });

export function abilitiesOf(stack: Stack, door: Door, statuses: readonly ComponentStatus[]): Abilities {
  const isFrontDoor = stack.spec.gateway?.frontDoor === true;
  const noKeys = whyNoKeys(stack, door, statuses);
  const noFrontDoor = isFrontDoor ? (noKeys ?? whyNoFrontDoor(stack, door, statuses)) : undefined;

  // Nobody needs to be warned that a default has given way.
  const hasScript = stack.installed.ofComponent(KEY.keyScript) !== undefined;
  const needsKeys = statedApiKeys(stack) ?? (hasScript && door.wantsScript);
  const warnings = [
    needsKeys && noKeys?.needsFix && `The Gateway does not check keys: ${noKeys.message}.`,
    !noKeys && door.rivals.ofScript && `The ${shutOut(door.rivals.ofScript, SCRIPT)}.`,
    !noKeys && noFrontDoor?.needsFix && `The Gateway is not a front door: ${noFrontDoor.message}.`,
    isFrontDoor &&
      !noFrontDoor &&
      door.wantsBuffer &&
      door.rivals.ofBuffer &&
      `The ${shutOut(door.rivals.ofBuffer, BUFFER)}.`,
  ];
  return {
    apiKeys: door.wantsScript ? { ready: !noKeys, message: noKeys?.message } : undefined,
    frontDoor: isFrontDoor ? { ready: !noFrontDoor, message: noFrontDoor?.message } : undefined,
    warnings: warnings.filter((each) => typeof each === 'string'),
  };
}

function whyNoKeys(stack: Stack, door: Door, statuses: readonly ComponentStatus[]): Hindrance | undefined {
  const { ofScript, forAuthorization } = door.rivals;
  if (!door.wantsScript) return fault(`the component ${KEY.keyScript} is switched off; switch it on`);
  if (door.lua === 'Refused')
    return fault(`the values of ${KEY.controller} switch Lua off; remove enableLua and disableLua from them`);
  if (forAuthorization)
    return fault(
      `the ${forAuthorization} wants the Authorization header, and would refuse every ApiKey; make it read another header, or remove it`,
    );
  return whyNotInForce(stack, SCRIPT, statuses, ofScript, 'apiKeys');
}

function whyNoFrontDoor(
  stack: Stack,
  door: Door,
  statuses: readonly ComponentStatus[],
): Hindrance | undefined {
  if (door.backends === 'Refused')
    return fault(`the values of ${KEY.controller} switch Backends off; remove enableBackend from them`);
  const script = objectOf(stack, SCRIPT, statuses)?.snapshotAs(PolicyView);
  if (script && !script.inlineScripts.some(readsBodies)) return delay(`${KEY.keyScript} is being updated`);
  // A later upgrade of the chart does not count against a front door that works.
  if (door.backends === 'Waiting' && !wasReady(stack, 'frontDoor'))
    return delay(`${KEY.controller} does not have its new values yet`);
  return door.wantsBuffer
    ? whyNotInForce(stack, BUFFER, statuses, door.rivals.ofBuffer, 'frontDoor')
    : undefined;
}

function whyNotInForce(
  stack: Stack,
  ours: OurPolicy,
  statuses: readonly ComponentStatus[],
  rival: string | undefined,
  ability: 'apiKeys' | 'frontDoor',
): Hindrance | undefined {
  const { component, kind, howToShare, howToFix } = ours;
  const status = statuses.find(({ name }) => name === component);
  if (!status && rival) return fault(`the ${shutOut(rival, ours)}`);
  if (status?.conflict) return fault(`the ${kind} of ${component} is someone else's; see ComponentsReady`);

  const object = objectOf(stack, ours, statuses);
  const policy = object?.snapshotAs(PolicyView);
  const refusal = policy?.refusals[0]?.condition;
  if (refusal?.reason === 'Conflicted')
    return fault(`an older ${kind} on the Gateway displaces ${component}; ${howToShare}`);
  if (refusal)
    return fault(`Envoy Gateway refuses ${component} ("${quote(refusal.message ?? '')}"); ${howToFix}`);
  if (policy?.isOverriddenOnListener)
    return fault(`a listener's own ${kind} displaces ${component} there; ${howToShare}`);

  // An Object that has lost its status says nothing new about its policy.
  const isInForce = policy ? policy.wasAccepted : object?.isOwner && wasReady(stack, ability);
  return isInForce
    ? undefined
    : delay(`Envoy Gateway has not accepted ${component} yet; see ComponentsReady`);
}

function shutOut(rival: string, { component, howToShare }: OurPolicy): string {
  return `${rival} cannot share the Gateway with ${component}; ${howToShare}`;
}

function objectOf(
  { call }: Stack,
  { component }: OurPolicy,
  statuses: readonly ComponentStatus[],
): ObjectView | undefined {
  const key = statuses.find(({ name }) => name === component)?.resources[0]?.key;
  return key === undefined ? undefined : ObjectView.observed(call, key);
}

/** A restore loses the stack's status together with its Objects'. What is installed is then taken to work, until one of them says more. */
function wasReady({ call }: Stack, ability: 'apiKeys' | 'frontDoor'): boolean {
  const { tenants } = xrOf(call).as(ServingStackView);
  return tenants === undefined || tenants[ability]?.ready === true;
}
