import { OBJECT } from '../object.ts';
import { RELEASE } from '../release.ts';
import { ObjectView } from './object.ts';
import { ReleaseView } from './release.ts';
import type { ResourceView } from './resource.ts';

/** The view of a resource that is an Object or a Release, and undefined for any other. */
export function asManaged(resource: ResourceView | undefined): ObjectView | ReleaseView | undefined {
  const kind = resource?.kind;
  if (kind === OBJECT.kind) return resource?.as(ObjectView);
  return kind === RELEASE.kind ? resource?.as(ReleaseView) : undefined;
}
