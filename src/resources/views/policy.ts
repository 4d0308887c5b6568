import { asObject, asObjects } from '../../util/json.ts';
import { type ObservedCondition, readConditions } from './conditions.ts';
import { ResourceView } from './resource.ts';

/** A Gateway API policy, such as Envoy Gateway's SecurityPolicy. */
export class PolicyView extends ResourceView {
  get targetsGateway(): boolean {
    const { targetRef, targetRefs, targetSelectors } = this.spec ?? {};
    const targets = [asObject(targetRef), ...asObjects(targetRefs), ...asObjects(targetSelectors)];
    return targets.some(({ kind }) => kind === 'Gateway');
  }

  /** What the controller says of it, for all the Gateways that it bears on. */
  get ancestorConditions(): ObservedCondition[] {
    return asObjects(this.document.get('status', 'ancestors')).flatMap(({ conditions }) =>
      readConditions(conditions),
    );
  }
}
