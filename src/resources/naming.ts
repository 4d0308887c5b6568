import type { Call } from '../function/plan.ts';
import { digest } from '../util/text.ts';
import { ResourceView, xrOf } from './views/resource.ts';

const MAX_LABEL = 63;

/**
 * The name of the composed resource with this key. Knowing it before Crossplane creates the resource
 * lets a Usage be composed in the same pass, so that nothing is ever left unprotected.
 */
export function composedName(call: Call, key: string): string {
  const observed = ResourceView.observed(call, key)?.name;
  if (observed) return observed;
  const { name = 'xr', group, kind = '' } = xrOf(call);
  return withSuffix(`${name.slice(0, 24)}-${key}`, digest(8, group, kind, name, key));
}

/** `text` itself if it is a valid label value, and otherwise a valid one that stands for it. */
export function labelValueOf(text: string): string {
  return text.length <= MAX_LABEL && /^[a-z0-9]([\w.-]*[a-z0-9])?$/i.test(text)
    ? text
    : withSuffix(text, digest(8, text));
}

function withSuffix(text: string, suffix: string): string {
  const stem = text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, MAX_LABEL - suffix.length - 1);
  return `${stem}-${suffix}`.replace(/-+/g, '-').replace(/^-/, '');
}
