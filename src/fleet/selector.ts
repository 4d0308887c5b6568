import type { LabelSelector } from '../api/fields.ts';
import { fieldOf, type JsonObject } from '../util/json.ts';
import { digest } from '../util/text.ts';

export function selects(
  { matchLabels = {}, matchExpressions = [] }: LabelSelector,
  labels: JsonObject,
): boolean {
  const equal = Object.entries(matchLabels).every(([key, value]) => fieldOf(labels, key) === value);
  return (
    equal &&
    matchExpressions.every(({ key, operator, values }) => {
      const value = fieldOf(labels, key);
      const found = values?.length
        ? typeof value === 'string' && values.includes(value)
        : value !== undefined;
      return found === (operator === 'In' || operator === 'Exists');
    })
  );
}

/** Changes whenever the selector is edited. */
export function selectorHash({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string {
  const equal = Object.entries(matchLabels).map((pair) => pair.join('='));
  const tests = matchExpressions.map(({ key, operator, values = [] }) =>
    [key, operator, ...values].join(' '),
  );
  return digest(10, ...equal.sort(), ...tests);
}
