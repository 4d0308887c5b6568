// Requirements select by label only, and a name may be too long for a label, so the labels are hashes.
import { LABEL } from '../function/names.ts';
import { digest } from '../util/text.ts';

export function poolLabel(namespace: string, pool: string): Record<string, string> {
  return { [LABEL.pool]: digest(32, namespace, pool) };
}

export function modelLabel(namespace: string, pool: string, model: string): Record<string, string> {
  return { [LABEL.model]: digest(32, namespace, pool, model) };
}
