import { ResourceView } from './resource.ts';

/** Gateway API's GatewayClass. */
export class GatewayClassView extends ResourceView {
  get controllerName(): string | undefined {
    return this.text('spec', 'controllerName');
  }

  /** The parameters of its Gateways, such as an EnvoyProxy, as NAMESPACE/NAME. */
  get parametersRef(): string | undefined {
    const name = this.text('spec', 'parametersRef', 'name');
    return name && `${this.text('spec', 'parametersRef', 'namespace') ?? ''}/${name}`;
  }
}
