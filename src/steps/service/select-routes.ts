// The ModelRoutes that a service's routeSelector picks. Only those of its own namespace are looked up.
import type { LabelSelector } from '../../api/fields.ts';
import { selectorHash, selects } from '../../fleet/selector.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { answerTo, lookupOf } from '../../function/lookup.ts';
import { ANNOTATION } from '../../function/names.ts';
import type { ResourceType } from '../../function/plan.ts';
import { ModelRouteView } from '../../resources/views/model-route.ts';
import { ObjectView } from '../../resources/views/object.ts';

export interface SelectedRoute {
  readonly view: ModelRouteView;
  /** The hash of the routeSelector under which it is served. Undefined for the default, which selects all. */
  readonly selectedBy: string | undefined;
}

export interface Selection {
  readonly routes: readonly SelectedRoute[];
  /** True if routeSelector was edited and now matches nothing. `routes` then has those that are served already. */
  readonly ignoresEdit: boolean;
}

const SELECTS_ALL = selectorHash({});

/**
 * Undefined until Crossplane has answered. An edit that leaves no route at all is most likely a typo, so the models stay. If
 * the selector is still the one that placed a model, then it is the route that was relabelled, and the model does go.
 */
export function selectRoutes(
  { call, namespace, objects }: NamespacedXr,
  type: ResourceType,
  selector: LabelSelector,
): Selection | undefined {
  const list = (labels: Readonly<Record<string, string>>): ModelRouteView[] | undefined =>
    answerTo(call, lookupOf('routes', { ...type, namespace, match: { labels } }))
      ?.map((each) => new ModelRouteView(each))
      .filter((route) => !route.isBeingDeleted);

  const hash = selectorHash(selector);
  const selectedBy = hash === SELECTS_ALL ? undefined : hash;
  const matching = list(selector.matchLabels ?? {})?.filter(({ labels }) => selects(selector, labels));
  if (!matching) return undefined;
  if (matching.length > 0)
    return { routes: matching.map((view) => ({ view, selectedBy })), ignoresEdit: false };

  const placedEarlier = new Map(
    objects
      .filter(({ part }) => part === 'modelRoute')
      .map(
        ({ item, text }) =>
          [item, ObjectView.observed(call, text)?.annotation(ANNOTATION.routeSelector)] as const,
      )
      .filter(([, placedBy]) => placedBy !== selectedBy),
  );
  const routes = (placedEarlier.size > 0 ? list({}) : [])
    ?.filter(({ name }) => placedEarlier.has(name))
    .map((view) => ({ view, selectedBy: placedEarlier.get(view.name) }));
  return routes && { routes, ignoresEdit: routes.length > 0 };
}
