import type { GateRequest } from '../../gateway/gate.ts';
import { clip } from '../../function/message.ts';
import { KINDS } from '../../gateway/registry.ts';
import type { ResourceView } from '../../resources/views/resource.ts';

/** What a Gate is to gate, whether its Input has `resource` or `observe`. */
export type Subject = Pick<GateRequest, 'source' | 'key' | 'desired' | 'blocked'>;

/** The kinds that can be gated, for a message. */
export const KIND_NAMES = KINDS.map(({ group, kind }) => `${kind} (${group === '' ? 'v1' : group})`).join(
  ', ',
);

/** A resource's kind, group and version, for a message. */
export function describeKind({
  kind = '',
  apiVersion = '',
}: Pick<ResourceView, 'kind' | 'apiVersion'>): string {
  return `kind ${clip(kind, 63)} of ${clip(apiVersion, 100)}`;
}
