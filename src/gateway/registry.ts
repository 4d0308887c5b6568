import type { ResourceView } from '../resources/views/resource.ts';
import { gateway } from './kinds/gateway.ts';
import { ingress } from './kinds/ingress.ts';
import type { Kind } from './kinds/kind.ts';
import { service } from './kinds/service.ts';
import { direct } from './sources/direct.ts';
import { inObject } from './sources/in-object.ts';
import type { Source } from './sources/source.ts';
import { composedXr } from './sources/xr.ts';

export const KINDS: readonly Kind[] = [gateway, service, ingress];

/** Everything that an address can come from. Gate, `explain` and the invariants all read this. */
export const SOURCES: readonly Source[] = [...KINDS.map(inObject), ...KINDS.map(direct), composedXr(KINDS)];

/** What Stack composes. */
export const GATEWAY_OBJECT = inObject(gateway);

export function sourceOf(resource: ResourceView): Source | undefined {
  return SOURCES.find((source) => source.takes(resource));
}
