import type { LabelSelector } from '../api/fields.ts';
import { dig, type Json } from '../util/json.ts';

export function selects(
  { matchLabels = {}, matchExpressions = [] }: LabelSelector,
  labels: Json | undefined,
): boolean {
  const equal = Object.entries(matchLabels).every(([key, value]) => dig(labels, [key]) === value);
  return (
    equal &&
    matchExpressions.every(({ key, operator, values }) => {
      const value = dig(labels, [key]);
      const found = values?.length ? values.some((each) => each === value) : value !== undefined;
      return found === (operator === 'In' || operator === 'Exists');
    })
  );
}
