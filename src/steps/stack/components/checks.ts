// The checks that a schema cannot make, as they span several fields, or both the Input and the XR.
import { LOAD_BALANCER_ONLY } from '../../../api/gateway-spec.ts';
import { KEY, observerKey, USAGE_PREFIX } from '../../../function/names.ts';
import { type Problem, problem, suggestAmong } from '../../../input/problem.ts';
import { topologicalOrder } from '../../../util/graph.ts';
import type { Stack } from '../stack.ts';
import { versionKeyOf } from './chart.ts';
import type { ComponentEntry } from './component.ts';

const RESERVED: readonly string[] = [KEY.kubernetesConfig, KEY.helmConfig, observerKey(KEY.gateway)];

/** `listed` is the entries as the user wrote them, and `entries` has the built-in ones too. */
export function checkDependencies(
  entries: readonly ComponentEntry[],
  listed: readonly ComponentEntry[],
): Problem[] {
  const graph = new Map(entries.map(({ entry }) => [entry.name, entry.dependsOn ?? []]));
  const known = [...graph.keys()];
  const unknown = listed.flatMap(({ entry }) => entry.dependsOn ?? []).filter((name) => !graph.has(name));
  const problems: Problem[] = [];
  for (const { entry, at } of listed) {
    const { name, dependsOn = [] } = entry;
    if (RESERVED.includes(name) || name.startsWith(USAGE_PREFIX)) {
      problems.push(problem([...at, 'name'], `${name} is a key that this step uses itself; choose another`));
    }
    if (name === KEY.gateway && (entry.enabled === false || entry.required === false)) {
      problems.push(problem(at, 'gateway is always enabled and required; remove those fields'));
    }
    for (const [index, other] of dependsOn.entries()) {
      if (graph.has(other)) continue;
      const message = `${name} depends on ${other}, which is not a component; ${suggestAmong(unknown.length, other, known)}`;
      problems.push(problem([...at, 'dependsOn', index], message));
    }
  }
  const order = topologicalOrder(graph);
  if (order.ok) return problems;
  const extraInCycle = listed.find(({ entry, isExtra }) => isExtra && order.error.includes(entry.name));
  return [
    ...problems,
    problem(
      extraInCycle?.at ?? ['input', 'components'],
      `dependsOn has a cycle, ${order.error.join(' -> ')}; remove one link`,
    ),
  ];
}

export function checkExtraNames(extra: readonly ComponentEntry[], taken: readonly string[]): Problem[] {
  return extra
    .filter(({ entry }) => taken.includes(entry.name))
    .map(({ entry, at }) =>
      problem(
        [...at, 'name'],
        `the Composition has a component ${entry.name}; choose another name, or adjust that one under components`,
      ),
    );
}

export function checkAdjustments(stack: Stack, entries: readonly ComponentEntry[]): Problem[] {
  const byName = new Map(entries.map(({ entry }) => [entry.name, entry]));
  const names = [...byName.keys()];
  const strays = Object.keys(stack.spec.components ?? {}).filter((name) => !byName.has(name));
  const adjusted = Object.entries(stack.spec.components ?? {}).flatMap(([name, { enabled, ...forChart }]) => {
    const wrong = (message: string): Problem[] => [problem(stack.pathOf('components', name), message)];
    const entry = byName.get(name);
    if (!entry)
      return wrong(`is not a component of this Composition; ${suggestAmong(strays.length, name, names)}`);
    if (name === KEY.gateway && enabled === false)
      return wrong('cannot be switched off; delete the XR instead');
    return entry.chart === undefined && Object.keys(forChart).length > 0
      ? wrong('is not a chart, so only enabled can be set; use patches')
      : [];
  });

  // An XR's versions may hold keys for other Compositions. The Input's own may not.
  const known = entries
    .filter(({ entry }) => entry.chart !== undefined)
    .map(({ entry }) => versionKeyOf(entry));
  const unknown = Object.keys(stack.input.defaults?.versions ?? {}).filter((key) => !known.includes(key));
  return [
    ...adjusted,
    ...unknown.map((key) =>
      problem(
        ['input', 'defaults', 'versions', key],
        `names no chart; ${suggestAmong(unknown.length, key, known)}`,
      ),
    ),
  ];
}

export function checkInputDependsOn({ input }: Stack, entries: readonly ComponentEntry[]): Problem[] {
  const own = [...RESERVED, ...entries.map(({ entry }) => entry.name)];
  const message = "is this step's own; name a resource of an earlier step, or use a component's dependsOn";
  return (input.dependsOn ?? []).flatMap((key, index) =>
    own.includes(key) ? problem(['input', 'dependsOn', index], `${key} ${message}`) : [],
  );
}

export function checkService(stack: Stack): Problem[] {
  const { type = 'LoadBalancer', ...service } = stack.spec.gateway?.service ?? {};
  const misplaced =
    type === 'LoadBalancer' ? [] : LOAD_BALANCER_ONLY.filter((field) => service[field] !== undefined);
  return misplaced.map((field) =>
    problem(
      stack.pathOf('gateway', 'service', field),
      'needs type: LoadBalancer; remove it, or change the type',
    ),
  );
}
