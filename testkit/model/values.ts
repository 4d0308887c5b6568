// JSON values. Nothing here changes its arguments, and a field that is undefined counts as absent.

export const clone = <T>(value: T): T => JSON.parse(JSON.stringify(value));

export const isMap = (value: any) => typeof value === 'object' && value !== null && !Array.isArray(value);

export const isEmpty = (map: object | undefined) =>
  Object.values(map ?? {}).every((each) => each === undefined);

export function same(a: any, b: any): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    return (
      Array.isArray(a) &&
      Array.isArray(b) &&
      a.length === b.length &&
      a.every((item, index) => same(item, b[index]))
    );
  }
  for (const key in a) if (!same(a[key], b[key])) return false;
  for (const key in b) if (a[key] === undefined && b[key] !== undefined) return false;
  return true;
}

/** A JSON merge patch: maps merge, null removes a field, and all else replaces. */
export function merged(base: any, patch: any): any {
  if (!isMap(patch)) return patch;
  const result = isMap(base) ? { ...base } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else if (value !== undefined) result[key] = merged(result[key], value);
  }
  return result;
}

/** What one writer's apply leaves: it removes only the fields that this writer set last time. */
export function reapplied(current: any, last: any, next: any): any {
  if (!isMap(current) || !isMap(next ?? last)) return next;
  const result = { ...current };
  for (const key of Object.keys({ ...(isMap(last) && last), ...next })) {
    const value = reapplied(current[key], last?.[key], next?.[key]);
    if (value === undefined) delete result[key];
    else result[key] = value;
  }
  return next === undefined && isEmpty(result) ? undefined : result;
}

/** The same keys, each with no value. Spread under another map, it removes what that map lacks. */
export const absent = (map: object) => Object.fromEntries(Object.keys(map).map((key) => [key, undefined]));
