import { asObject, asObjects, asText, isList, type JsonObject } from '../../util/json.ts';
import { type ObservedCondition, readConditions } from './conditions.ts';
import { ResourceView } from './resource.ts';

export interface Refusal {
  /** The Gateway's. */
  readonly name: string | undefined;
  readonly namespace: string | undefined;
  readonly condition: ObservedCondition;
}

/** A Gateway API policy, such as Envoy Gateway's SecurityPolicy. */
export class PolicyView extends ResourceView {
  get targetsGateway(): boolean {
    return this.targets.some(({ kind }) => kind === 'Gateway');
  }

  protected get targets(): JsonObject[] {
    const { targetRef, targetRefs, targetSelectors } = this.spec ?? {};
    return [asObject(targetRef), ...asObjects(targetRefs), ...asObjects(targetSelectors)];
  }

  /** Each Gateway that has refused the present spec, with the controller's condition. */
  get refusals(): Refusal[] {
    return this.#withFalse('Accepted');
  }

  /** Each Gateway that could not apply it, as when an EnvoyPatchPolicy names a listener that does not exist. */
  get failures(): Refusal[] {
    return this.#withFalse('Programmed');
  }

  /** Whether a Gateway has accepted it. An earlier spec counts, as that stays in force until the controller has read the new one. */
  get wasAccepted(): boolean {
    return this.#reports.some(({ condition }) => condition.type === 'Accepted' && condition.status === true);
  }

  /** Whether a listener's own policy takes its place. Only the message tells that from a route's own policy. */
  get isOverriddenOnListener(): boolean {
    return this.#reports.some(
      ({ condition: { type, status, message = '' } }) =>
        type === 'Overridden' && status === true && /(listeners|sections):? \[/.test(message),
    );
  }

  /** The Lua of an EnvoyExtensionPolicy. */
  get inlineScripts(): string[] {
    return asObjects(this.document.get('spec', 'lua')).flatMap(({ inline }) => asText(inline) ?? []);
  }

  #withFalse(type: string): Refusal[] {
    return this.#reports.filter(
      ({ condition }) => condition.type === type && condition.status === false && this.isCurrent(condition),
    );
  }

  get #reports(): Refusal[] {
    return asObjects(this.document.get('status', 'ancestors')).flatMap(({ ancestorRef, conditions }) => {
      const { name, namespace } = asObject(ancestorRef);
      return readConditions(conditions).map((condition) => ({
        name: asText(name),
        namespace: asText(namespace),
        condition,
      }));
    });
  }

  /** Whether it uses some of these features, and sets `failOpen` on each one that it uses. */
  failsOpen(features: readonly string[]): boolean {
    const used = features
      .map((feature) => this.document.get('spec', feature) ?? [])
      .flatMap((value) => asObjects(isList(value) ? value : [value]));
    return used.length > 0 && used.every(({ failOpen }) => failOpen === true);
  }
}
