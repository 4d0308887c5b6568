import { createHash } from 'node:crypto';
import type { Call } from '../function/call.ts';
import { digest } from '../util/text.ts';
import { ResourceView, xrOf } from './views/resource.ts';

const MAX_LABEL = 63;

/**
 * The name of the composed resource with this key. Knowing it before Crossplane creates the resource
 * lets a Usage be composed in the same pass, so that nothing is ever left unprotected.
 */
export function composedName(call: Call, key: string): string {
  return ResourceView.observed(call, key)?.name ?? newName(xrOf(call), key);
}

/** The name that an XR gives a resource which it composes for the first time. */
export function newName(
  { name = 'xr', group, kind = '' }: Pick<ResourceView, 'name' | 'group' | 'kind'>,
  key: string,
): string {
  return withSuffix(`${name.slice(0, 24)}-${key}`, digest(8, group, kind, name, key));
}

/** The name that the Python SDK's `child_name(parent, suffix)` gives. */
export function pythonChildName(parent: string, suffix: string): string {
  const full = `${parent}-${suffix}`;
  const hash = createHash('sha256').update(full).digest('hex').slice(0, 5);
  return `${full.slice(0, MAX_LABEL - hash.length - 1).replace(/-+$/, '')}-${hash}`;
}

/** `text` itself if it is a valid label value, and otherwise a valid one that stands for it. */
export function labelValueOf(text: string): string {
  return text.length <= MAX_LABEL && /^[a-z0-9]([\w.-]*[a-z0-9])?$/i.test(text)
    ? text
    : withSuffix(text, digest(8, text));
}

/** A valid DNS label that ends in `suffix`. */
export function withSuffix(text: string, suffix: string): string {
  const stem = text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, MAX_LABEL - suffix.length - 1);
  return `${stem}-${suffix}`.replace(/-+/g, '-').replace(/^-/, '');
}
