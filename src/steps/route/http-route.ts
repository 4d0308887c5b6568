import type { RouteSpec } from '../../api/fleet-spec.ts';
import type { Tenant } from '../../fleet/tenant.ts';
import { quote } from '../../function/message.ts';
import {
  findCondition,
  generationOf,
  isCurrent,
  type ObservedCondition,
  readConditions,
} from '../../resources/observed.ts';
import type { Document } from '../../util/document.ts';
import { asObjects, asText, dig, type JsonObject } from '../../util/json.ts';

export const INFERENCE_GROUP = 'inference.networking.k8s.io';

export type Parent = Readonly<{ namespace: string; name: string; sectionName?: string | undefined }>;

const CONDITIONS = ['Accepted', 'ResolvedRefs'] as const;

const idOf = ({ namespace, name, sectionName }: Parent): string =>
  `${namespace}/${name}${sectionName ? `/${sectionName}` : ''}`;

/** The cluster's own Gateway and the route's further ones, each once. */
export function parentsOf(gateway: Parent, { parentRefs = [] }: RouteSpec, namespace: string): Parent[] {
  const all = [
    gateway,
    ...parentRefs.map((parent) => ({ ...parent, namespace: parent.namespace ?? namespace })),
  ];
  // Gateway API refuses a route that names one Gateway both whole and by listener.
  const whole = new Set(all.filter(({ sectionName }) => sectionName === undefined).map(idOf));
  const wanted = all.filter(
    (parent) => !parent.sectionName || !whole.has(idOf({ ...parent, sectionName: undefined })),
  );
  return [...new Map(wanted.map((parent) => [idOf(parent), parent])).values()];
}

/** An HTTPRoute cannot read the model from a request's body, so the path names the route. */
export function pathOf({ namespace, name }: Tenant): string {
  return `/${namespace}/${name}/`;
}

export function httpRoute(
  tenant: Tenant,
  parents: readonly Parent[],
  pool: string,
  timeout = '0s',
): JsonObject {
  return {
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'HTTPRoute',
    metadata: { name: tenant.name, namespace: tenant.namespace },
    spec: {
      parentRefs: parents,
      rules: [
        {
          matches: [{ path: { type: 'PathPrefix', value: pathOf(tenant) } }],
          filters: [
            {
              type: 'URLRewrite',
              urlRewrite: { path: { type: 'ReplacePrefixMatch', replacePrefixMatch: '/' } },
            },
          ],
          backendRefs: [{ group: INFERENCE_GROUP, kind: 'InferencePool', name: pool }],
          // Left unset, Envoy's 15 s would cut streams.
          timeouts: { request: timeout },
        },
      ],
    },
  };
}

export function backendOf(route: Document): string | undefined {
  const [rule] = asObjects(route.get('spec', 'rules'));
  return asText(asObjects(rule?.backendRefs)[0]?.name);
}

/** Holds once every parent has accepted the current generation. Names go in as string literals. */
export function routeQuery(parents: readonly Parent[], controllers: readonly string[]): string {
  const wanted = JSON.stringify(
    parents.map(({ namespace, name, sectionName = '' }) => [namespace, name, sectionName]),
  );
  // `namespace` is a reserved word in CEL.
  const field = (name: string, absent: string): string =>
    `("${name}" in p.parentRef ? p.parentRef["${name}"] : ${absent})`;
  const condition =
    'c.type == t && c.status == "True" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)';
  const accepts = [
    `p.controllerName in ${JSON.stringify(controllers)}`,
    `${field('namespace', 'object.metadata["namespace"]')} == w[0]`,
    'p.parentRef.name == w[1]',
    `${field('sectionName', '""')} == w[2]`,
    `${JSON.stringify(CONDITIONS)}.all(t, p.conditions.exists(c, ${condition}))`,
  ].join(' && ');
  return `has(object.status) && has(object.status.parents) && ${wanted}.all(w, object.status.parents.exists(p, ${accepts}))`;
}

export interface ParentStatus extends Parent {
  readonly conditions: readonly ObservedCondition[];
}

/** The entries that these controllers wrote. Another's entry for the same Gateway is not ours to read. */
export function parentStatuses(
  route: Document,
  namespace: string,
  controllers: readonly string[],
): ParentStatus[] {
  return asObjects(route.get('status', 'parents')).flatMap(({ controllerName, parentRef, conditions }) => {
    const text = (field: string): string | undefined => asText(dig(parentRef, [field]));
    const name = text('name');
    if (name === undefined || !controllers.some((each) => each === controllerName)) return [];
    return [
      {
        namespace: text('namespace') ?? namespace,
        name,
        sectionName: text('sectionName'),
        conditions: readConditions(conditions),
      },
    ];
  });
}

/** Why a live HTTPRoute does not satisfy routeQuery, or undefined if it does. */
export function whyNotRouted(
  route: Document,
  parents: readonly Parent[],
  statuses: readonly ParentStatus[],
): string | undefined {
  const generation = generationOf(route);
  for (const id of parents.map(idOf)) {
    const conditions = statuses
      .filter((status) => idOf(status) === id)
      .flatMap((status) => status.conditions);
    const current = conditions.filter((condition) => isCurrent(condition, generation));
    for (const type of CONDITIONS) {
      const condition = findCondition(current, type);
      if (!condition) return `Gateway ${id} has not answered; check that it exists`;
      if (!condition.status)
        return `Gateway ${id} says ${type}=False, "${quote(condition.message ?? condition.reason ?? '')}"`;
    }
  }
  return undefined;
}
