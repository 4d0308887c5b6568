import { asObject, asObjects, type JsonObject } from '../../util/json.ts';
import { type ObservedCondition, readConditions } from './conditions.ts';
import { ResourceView } from './resource.ts';

/** A Gateway API policy, such as Envoy Gateway's SecurityPolicy. */
export class PolicyView extends ResourceView {
  get targetsGateway(): boolean {
    return this.targets.some(({ kind }) => kind === 'Gateway');
  }

  protected get targets(): JsonObject[] {
    const { targetRef, targetRefs, targetSelectors } = this.spec ?? {};
    return [asObject(targetRef), ...asObjects(targetRefs), ...asObjects(targetSelectors)];
  }

  /** What the controller says of it, for all the Gateways that it bears on. */
  get ancestorConditions(): ObservedCondition[] {
    return asObjects(this.document.get('status', 'ancestors')).flatMap(({ conditions }) =>
      readConditions(conditions),
    );
  }
}
