import { failed, ok, type Result } from './result.ts';

/** Each node, with the nodes that it depends on. An edge to a name that is not a node is ignored. */
export type Graph = ReadonlyMap<string, readonly string[]>;

/** Every node after all that it depends on, and otherwise in the given order; or else a cycle. */
export function topologicalOrder(graph: Graph): Result<string[], string[]> {
  const done = new Set<string>();
  const trail: string[] = [];
  const visit = (node: string): string[] | undefined => {
    const dependencies = graph.get(node);
    if (!dependencies || done.has(node)) return undefined;
    if (trail.includes(node)) return [...trail.slice(trail.indexOf(node)), node];
    trail.push(node);
    for (const dependency of dependencies) {
      const cycle = visit(dependency);
      if (cycle) return cycle;
    }
    trail.pop();
    done.add(node);
    return undefined;
  };
  for (const node of graph.keys()) {
    const cycle = visit(node);
    if (cycle) return failed(cycle);
  }
  return ok([...done]);
}

/**
 * The fewest edges that keep the graph's order among the nodes in `among`, looking through the others.
 * The graph must be in topological order.
 */
export function essentialEdges(graph: Graph, among: ReadonlySet<string>): [from: string, to: string][] {
  // Sets of nodes are bits, so that a long chain costs little more than a short one.
  const nodes = new Map<string, { bit: bigint; below: bigint; nearest: readonly string[] }>();
  const edges: [string, string][] = [];
  for (const [name, dependencies] of graph) {
    const candidates = new Set(
      dependencies.flatMap((to) => (among.has(to) ? [to] : (nodes.get(to)?.nearest ?? []))),
    );
    let direct = 0n;
    let implied = 0n;
    for (const candidate of candidates) {
      direct |= nodes.get(candidate)?.bit ?? 0n;
      implied |= nodes.get(candidate)?.below ?? 0n;
    }
    const nearest = [...candidates].filter(
      (candidate) => ((nodes.get(candidate)?.bit ?? 0n) & ~implied) !== 0n,
    );
    nodes.set(name, { bit: 1n << BigInt(nodes.size), below: direct | implied, nearest });
    if (among.has(name)) for (const to of nearest) edges.push([name, to]);
  }
  return edges;
}

/** All that `from` depends on, directly or not. */
export function reachable(graph: Graph, from: Iterable<string>): Set<string> {
  const found = new Set([...from].flatMap((node) => graph.get(node) ?? []));
  for (const node of found) for (const dependency of graph.get(node) ?? []) found.add(dependency);
  return found;
}
