import { asObject, asObjects, asText } from '../../util/json.ts';
import { type ObservedCondition, readConditions } from './conditions.ts';
import { ResourceView } from './resource.ts';

/** A Gateway that a route attaches to, or one listener of it. */
export type Parent = Readonly<{ namespace: string; name: string; sectionName?: string | undefined }>;

export interface ParentStatus extends Parent {
  readonly conditions: readonly ObservedCondition[];
}

/** Gateway API's HTTPRoute. */
export class HttpRouteView extends ResourceView {
  /** The name of the pool that it sends requests to. */
  get backend(): string | undefined {
    const [rule] = asObjects(this.document.get('spec', 'rules'));
    return asText(asObjects(rule?.backendRefs)[0]?.name);
  }

  /** What these controllers say of each parent. Another controller's entry for the same Gateway is left out. */
  parentStatuses(controllers: readonly string[], ownNamespace: string): ParentStatus[] {
    return asObjects(this.document.get('status', 'parents')).flatMap((entry) => {
      const parentRef = asObject(entry.parentRef);
      const name = asText(parentRef.name);
      if (name === undefined || !controllers.some((each) => each === entry.controllerName)) return [];
      return {
        namespace: asText(parentRef.namespace) ?? ownNamespace,
        name,
        sectionName: asText(parentRef.sectionName),
        conditions: readConditions(entry.conditions),
      };
    });
  }
}
