// Finds the sources of an address in what kubectl printed.
import { sourceOf } from '../../gateway/registry.ts';
import type { Source } from '../../gateway/sources/source.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { ServingStackView } from '../../resources/views/serving-stack.ts';
import type { JsonObject } from '../../util/json.ts';

export interface Subject {
  readonly source: Source;
  /** It is viewed as an Object whether or not it is one. */
  readonly resource: ObjectView;
  readonly observer?: ObjectView | undefined;
}

/** In the order of the file. An observer counts together with its gated Object, as it does in the function. */
export function subjectsIn(manifests: readonly JsonObject[]): Subject[] {
  const found = manifests.flatMap((manifest): Subject[] => {
    const resource = ObjectView.of(manifest);
    const source = sourceOf(resource);
    return source && (source.kind ?? hasGatewayStatus(resource)) ? [{ source, resource }] : [];
  });
  // A Service that is no LoadBalancer is explained only if the file holds nothing better.
  const hopeful = found.filter((subject) => !isHopeless(subject));
  return withObservers(hopeful.length > 0 ? hopeful : found);
}

/** Nearly any custom resource could be an XR. The ones to explain are those that report on a Gateway. */
function hasGatewayStatus(resource: ObjectView): boolean {
  return (
    resource.condition('GatewayReady') !== undefined || resource.as(ServingStackView).address !== undefined
  );
}

function isHopeless({ source: { kind }, resource }: Subject): boolean {
  const described = resource.isObject ? (resource.snapshot ?? resource.manifest) : resource;
  return kind?.whyNever?.(described.as(kind.View)) !== undefined;
}

function withObservers(subjects: readonly Subject[]): Subject[] {
  const objects = subjects.map(({ resource }) => resource).filter(({ isObject }) => isObject);
  const observers = new Map(objects.filter(isObserver).map((each) => [identity(each), each]));
  const gated = new Set(objects.filter((each) => !isObserver(each)).map(identity));
  return subjects.flatMap((subject) => {
    const { resource } = subject;
    if (!resource.isObject) return subject;
    if (!isObserver(resource)) return { ...subject, observer: observers.get(identity(resource)) };
    return gated.has(identity(resource)) ? [] : subject;
  });
}

/** A gated Object may only observe too, but it has a query. */
function isObserver({ onlyObserves, celQuery }: ObjectView): boolean {
  return onlyObserves && celQuery === undefined;
}

/** The same for two Objects that reach one resource on one cluster. */
function identity({ namespace, providerConfigRef, target }: ObjectView): string {
  return JSON.stringify([namespace, providerConfigRef, target]);
}
