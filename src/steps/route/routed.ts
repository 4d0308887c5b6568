// Whether the Gateways have accepted an HTTPRoute. As with a Gateway's gate, this is written twice: in CEL for the
// provider, and in TypeScript to say why not.
import { quote } from '../../function/message.ts';
import { findCondition } from '../../resources/views/conditions.ts';
import type { HttpRouteView, Parent, ParentStatus } from '../../resources/views/http-route.ts';
import { describeParent } from './parents.ts';

const CONDITIONS = ['Accepted', 'ResolvedRefs'] as const;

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

export interface NotAccepted {
  readonly why: string;
  /** True if nothing has refused the route, and an answer may still come. */
  readonly pending: boolean;
}

/** Why a live HTTPRoute does not satisfy routeQuery, or undefined if it does. A refusal comes before a missing answer. */
export function whyNotAccepted(
  route: HttpRouteView,
  parents: readonly Parent[],
  statuses: readonly ParentStatus[],
): NotAccepted | undefined {
  let silent: string | undefined;
  for (const parent of parents.map(describeParent)) {
    const current = statuses
      .filter((status) => describeParent(status) === parent)
      .flatMap((status) => status.conditions)
      .filter((condition) => route.isCurrent(condition));
    for (const type of CONDITIONS) {
      const condition = findCondition(current, type);
      if (!condition) silent ??= parent;
      else if (!condition.status) {
        const words = quote(condition.message ?? condition.reason ?? '');
        return { why: `Gateway ${parent} says ${type}=False, "${words}"`, pending: false };
      }
    }
  }
  return silent === undefined
    ? undefined
    : { why: `Gateway ${silent} has not answered; check that it exists`, pending: true };
}
