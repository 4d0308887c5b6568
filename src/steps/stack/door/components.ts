// The two policies that a Gateway needs to check keys and to be a front door, as built-in components. Neither is required,
// so a cluster takes routes without waiting for them.
import type { ComponentInput } from '../../../api/component.ts';
import { GATEWAY_DEFAULTS } from '../../../api/gateway-spec.ts';
import { ENVOY_GROUP, KEY } from '../../../function/names.ts';
import { gatewayScript } from '../../../gateway/script/source.ts';
import { type Problem, problem } from '../../../input/problem.ts';
import { GATEWAY_GROUP } from '../../../resources/views/gateway.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { GatewayNames } from '../components/gateway-names.ts';
import { asksForPublic } from '../exposure/public.ts';
import type { Stack } from '../stack.ts';
import { hasSwitchedOn } from './extension-apis.ts';

export const SCRIPT_POLICY = 'EnvoyExtensionPolicy';
export const BUFFER_POLICY = 'ClientTrafficPolicy';

/** With Envoy Gateway's 64 KiB, a large prompt from a front door in another cloud waits one round trip for each window. */
const WIDE_WINDOWS = { http2: { initialStreamWindowSize: '4Mi', initialConnectionWindowSize: '16Mi' } };

/** Envoy limits a body by the connection's buffer on HTTP/1, and by the stream's window on HTTP/2. */
function bufferFor(maxRequestBytes: number): JsonObject {
  const size = String(maxRequestBytes);
  return {
    connection: { bufferLimit: size },
    http2: { initialStreamWindowSize: size, initialConnectionWindowSize: size },
  };
}

export function doorComponents(stack: Stack, names: GatewayNames, hasController: boolean): ComponentInput[] {
  const { frontDoor = false, maxRequestBytes = GATEWAY_DEFAULTS.maxRequestBytes } = stack.spec.gateway ?? {};
  const common = { required: false, dependsOn: [KEY.controller, KEY.namespace] };
  const script = {
    lua: [{ type: 'Inline', inline: gatewayScript(frontDoor ? maxRequestBytes : undefined) }],
  };
  return [
    {
      ...common,
      name: KEY.keyScript,
      enabled: statedApiKeys(stack) ?? checksKeysByDefault(stack, hasController),
      manifests: [policyOf(SCRIPT_POLICY, 'key-script', names, script)],
    },
    {
      ...common,
      name: KEY.requestBuffer,
      enabled: frontDoor || asksForPublic(stack),
      manifests: [
        policyOf(
          BUFFER_POLICY,
          'request-buffer',
          names,
          frontDoor ? bufferFor(maxRequestBytes) : WIDE_WINDOWS,
        ),
      ],
    },
  ];
}

/** What the spec says about keys, if anything. A front door and a Public cluster are of no use without them. */
export function statedApiKeys({ spec }: Stack): boolean | undefined {
  const { apiKeys, frontDoor, exposure } = spec.gateway ?? {};
  return apiKeys ?? (frontDoor === true || exposure === 'Public' ? true : undefined);
}

/** A new cluster does, if its status can tell routes so. An installed one goes on as it was. */
function checksKeysByDefault({ installed, input }: Stack, hasController: boolean): boolean {
  if (installed.ofComponent(KEY.keyScript)) return true;
  if (!hasController || input.status?.tenants === undefined) return false;
  const release = installed.ofComponent(KEY.controller)?.resource;
  return release ? hasSwitchedOn(release, 'enableLua') : !installed.ofComponent(KEY.gateway);
}

function policyOf(
  kind: string,
  suffix: string,
  { name, namespace }: GatewayNames,
  spec: JsonObject,
): JsonObject {
  return {
    apiVersion: `${ENVOY_GROUP}/v1alpha1`,
    kind,
    metadata: { name: `${name}-${suffix}`, namespace },
    spec: { targetRefs: [{ group: GATEWAY_GROUP, kind: 'Gateway', name }], ...spec },
  };
}

export function checkDoor(stack: Stack): Problem[] {
  const { apiKeys, frontDoor, exposure } = stack.spec.gateway ?? {};
  const needsKeys = frontDoor === true || exposure === 'Public';
  if (needsKeys && apiKeys === false) {
    const message = `cannot be false on a ${frontDoor ? 'front door' : 'Public cluster'}; remove it`;
    return [problem(stack.pathOf('gateway', 'apiKeys'), message)];
  }
  if (statedApiKeys(stack) !== true || stack.input.status?.tenants !== undefined) return [];
  const message =
    'is required for gateway.apiKeys, frontDoor and exposure: Public, as routes learn of them there; set it to status.tenants';
  return [problem(['input', 'status', 'tenants'], message)];
}
