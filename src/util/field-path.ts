export type FieldPath = readonly string[];

const SEGMENT = /(?:^|\.)([^.[\]\s]+)|\[([^[\]]+)\]/gy;

/** Reads `a.b[c.d/e]`, as Crossplane writes field paths. Returns undefined for anything else. */
export function parseFieldPath(text: string): FieldPath | undefined {
  const matches = [...text.matchAll(SEGMENT)];
  const whole = matches.reduce((length, match) => length + match[0].length, 0) === text.length;
  if (!whole || text === '' || text.startsWith('.')) return undefined;
  return matches.map((match) => match[1] ?? match[2] ?? '');
}

export function formatFieldPath(path: readonly PropertyKey[]): string {
  const segments = path.map((key) =>
    typeof key === 'string' && /^[\w-]+$/.test(key) ? `.${key}` : `[${String(key)}]`,
  );
  return segments.join('').replace(/^\./, '');
}

export function startsWith(path: FieldPath, prefix: FieldPath): boolean {
  return prefix.every((key, index) => path[index] === key);
}
