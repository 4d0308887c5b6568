// `exposure: Public`. The stack first tells tenants that it takes nothing without a key, at which such routes and services
// leave. Its load balancer opens only once they have gone.
import { digestsIn } from '../../../fleet/access/rules.ts';
import { answerTo, lookupOf } from '../../../function/lookup.ts';
import { listSome } from '../../../function/message.ts';
import { KEY, LABEL } from '../../../function/names.ts';
import { MODEL_HEADER } from '../../../gateway/script/contract.ts';
import { type Problem, problem } from '../../../input/problem.ts';
import { labelValueOf } from '../../../resources/naming.ts';
import { OBJECT } from '../../../resources/object.ts';
import { GatewayView } from '../../../resources/views/gateway.ts';
import { HttpRouteView } from '../../../resources/views/http-route.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { xrOf } from '../../../resources/views/resource.ts';
import { ServingStackView } from '../../../resources/views/serving-stack.ts';
import type { RenderedComponent } from '../install/rendered.ts';
import type { Stack } from '../stack.ts';

/** Every other cloud's load balancer faces the internet unless it is told not to. */
export const PUBLIC_ANNOTATIONS = {
  'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internet-facing',
};

export function asksForPublic({ spec }: Stack): boolean {
  return spec.gateway?.exposure === 'Public';
}

export function checkPublic(stack: Stack, components: readonly RenderedComponent[]): Problem[] {
  return asksForPublic(stack) ? [...checkListeners(stack, components), ...checkAdoption(stack)] : [];
}

/** A cluster that was let go keeps its HTTPRoutes. No Object shows those, so nothing says whether they need a key. */
function checkAdoption(stack: Stack): Problem[] {
  if (stack.spec.adoptOrphans !== true || stack.installed.ofComponent(KEY.gateway)) return [];
  const message =
    'cannot be Public until the cluster has been adopted, as routes that were left there may need no key; remove it, and set it again once those routes are placed there or deleted';
  return [problem(stack.pathOf('gateway', 'exposure'), message)];
}

/** A key must not cross the internet in the clear. This reads the Gateway itself, as a patch can change its listeners. */
function checkListeners(stack: Stack, components: readonly RenderedComponent[]): Problem[] {
  const object = components.find(({ name }) => name === KEY.gateway)?.resources[0];
  if (!object) return [];
  const { listeners } = ObjectView.of(object.resource).manifestAs(GatewayView);
  const others = listeners.filter(({ protocol }) => protocol !== 'HTTPS').map(({ name }) => name);
  const message = `must all be HTTPS while exposure is Public; change or remove ${listSome(others, 4, ', ')}`;
  return others.length > 0 ? [problem(stack.pathOf('gateway', 'listeners'), message)] : [];
}

/** A sentence for GatewayReady, or undefined if the load balancer may face the internet. */
export function whyNotOpenYet({ call, installed }: Stack): string | undefined {
  const xr = xrOf(call).as(ServingStackView);
  if (xr.exposure === 'Public' || !installed.ofComponent(KEY.gateway)) return undefined;

  // Routes label their Objects with the name of the InferenceCluster, which is the XR that composed this one.
  const labels = { [LABEL.cluster]: labelValueOf(xr.composerName ?? xr.name ?? '') };
  const objects = answerTo(call, lookupOf('tenants', { ...OBJECT, match: { labels } }));
  const lead = 'It becomes Public once no route or service is left that takes requests with no key';
  const open = (objects ?? [])
    .map((document) => new ObjectView(document))
    .filter(holdsOpenRoute)
    .map(({ manifest: { namespace = '', name = '' } }) => `${namespace}/${name}`)
    .sort();
  if (open.length > 0) return `${lead}. These are left: ${listSome(open, 8, ', ')}.`;
  return objects ? undefined : `${lead}.`;
}

/**
 * A route that has just been given keys is open until the cluster has its new rules. A model's HTTPRoute on a front door is
 * reached only through its service's, which has the keys.
 */
function holdsOpenRoute(object: ObjectView): boolean {
  return [object.manifestAs(HttpRouteView), object.snapshotAs(HttpRouteView)].some(
    (route) =>
      route?.kind === 'HTTPRoute' && !digestsIn(route) && route.matchedValues(MODEL_HEADER).length === 0,
  );
}
