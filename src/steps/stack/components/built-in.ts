// The components of a Stack with an empty Input: Envoy Gateway and one Gateway.
import type { ComponentInput } from '../../../api/component.ts';
import { GATEWAY_DEFAULTS, type GatewaySpec } from '../../../api/gateway-spec.ts';
import type { Listener } from '../../../api/listener.ts';
import { ENVOY_GROUP, ENVOY_CONTROLLER, KEY } from '../../../function/names.ts';
import { EnvoyProxyView } from '../../../resources/views/envoy-proxy.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { merge } from '../../../util/json-edit.ts';
import type { JsonObject } from '../../../util/json.ts';
import { doorComponents } from '../door/components.ts';
import type { Stack } from '../stack.ts';
import type { GatewayNames } from './gateway-names.ts';

const GATEWAY_API = 'gateway.networking.k8s.io/v1';

export const BUILT_IN: readonly string[] = [
  KEY.controller,
  KEY.namespace,
  KEY.proxy,
  KEY.class,
  KEY.gateway,
  KEY.trafficLimits,
  KEY.keyScript,
  KEY.requestBuffer,
];

export function builtInComponents(
  stack: Stack,
  names: GatewayNames,
  isEnabled: (name: string) => boolean,
): ComponentInput[] {
  const spec = stack.spec.gateway ?? {};
  const { name, namespace, className, proxyName } = names;
  const drainTimeout = drainTimeoutOf(stack);
  const proxyRef = isEnabled(KEY.proxy)
    ? { group: ENVOY_GROUP, kind: 'EnvoyProxy', name: proxyName }
    : undefined;

  const proxy = {
    apiVersion: `${ENVOY_GROUP}/v1alpha1`,
    kind: 'EnvoyProxy',
    metadata: { name: proxyName, namespace },
    spec: {
      provider: { type: 'Kubernetes', kubernetes: proxyPods(spec) },
      shutdown: drainTimeout === undefined ? undefined : { drainTimeout },
    },
  };
  const gatewayClass = {
    apiVersion: GATEWAY_API,
    kind: 'GatewayClass',
    metadata: { name: className },
    spec: { controllerName: ENVOY_CONTROLLER, parametersRef: proxyRef && { ...proxyRef, namespace } },
  };
  const listeners: readonly Listener[] = spec.listeners?.length ? spec.listeners : GATEWAY_DEFAULTS.listeners;
  const gateway = {
    apiVersion: GATEWAY_API,
    kind: 'Gateway',
    metadata: { name, namespace },
    spec: {
      gatewayClassName: className,
      // Our EnvoyProxy is usually attached to the class. If the class is someone else's, it goes on the Gateway.
      infrastructure: proxyRef && !isEnabled(KEY.class) ? { parametersRef: proxyRef } : undefined,
      listeners: listeners.map((listener) =>
        merge({ allowedRoutes: { namespaces: { from: 'All' } } }, listener),
      ),
    },
  };

  return [
    {
      name: KEY.controller,
      chart: 'gateway-helm',
      repository: 'oci://docker.io/envoyproxy',
      defaultVersion: 'v1.10.0',
      namespace: 'envoy-gateway-system',
    },
    {
      name: KEY.namespace,
      manifests: [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }],
    },
    // The controller's chart brings the CRDs of the next three.
    { name: KEY.proxy, dependsOn: [KEY.controller, KEY.namespace], manifests: [proxy] },
    { name: KEY.class, dependsOn: [KEY.controller, KEY.proxy], manifests: [gatewayClass] },
    {
      name: KEY.gateway,
      dependsOn: [KEY.controller, KEY.namespace, KEY.proxy, KEY.class],
      manifests: [gateway],
    },
    ...doorComponents(stack, names, isEnabled(KEY.controller)),
  ];
}

/** A new value rolls the proxies. So the default is for new clusters, and an installed one keeps what it has, even if that is none. */
function drainTimeoutOf({ spec, installed }: Stack): string | undefined {
  const stated = spec.gateway?.drainSeconds;
  const proxy = installed.ofComponent(KEY.proxy)?.resource.as(ObjectView).installedAs(EnvoyProxyView);
  if (stated !== undefined || !proxy) return `${stated ?? GATEWAY_DEFAULTS.drainSeconds}s`;
  return proxy.drainTimeout;
}

function proxyPods({ replicas = GATEWAY_DEFAULTS.replicas, service = {} }: GatewaySpec): JsonObject {
  const type = service.type ?? GATEWAY_DEFAULTS.serviceType;
  // The API server refuses a traffic policy on a Service that has no outside.
  const externalTrafficPolicy =
    type === 'ClusterIP'
      ? undefined
      : (service.externalTrafficPolicy ?? GATEWAY_DEFAULTS.externalTrafficPolicy);
  return { envoyDeployment: { replicas }, envoyService: { ...service, type, externalTrafficPolicy } };
}
