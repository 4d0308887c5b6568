/** Calls `visit` for every field and list entry under `node`. What it returns, if anything, replaces the value. */
export function rewrite(node: any, visit: (key: string, value: any) => any): void {
  if (typeof node !== 'object' || node === null) return;
  for (const key of Object.keys(node)) {
    rewrite(node[key], visit);
    node[key] = visit(key, node[key]) ?? node[key];
  }
}

/** Every place in a value, as its parent and its key. */
export function placesIn(node: any): [any, string][] {
  if (typeof node !== 'object' || node === null) return [];
  return Object.keys(node).flatMap((key): [any, string][] => [[node, key], ...placesIn(node[key])]);
}
