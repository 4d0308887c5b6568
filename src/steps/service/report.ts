// A service's URL, and the conditions that sum up its front doors and its models.
import type { ModelEntry } from '../../api/model-service.ts';
import type { Fleet } from '../../fleet/find-clusters.ts';
import { keyOf } from '../../fleet/keys.ts';
import { IGNORED_EDIT } from '../../fleet/messages.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { listSome } from '../../function/message.ts';
import { ANNOTATION } from '../../function/names.ts';
import type { Verdict } from '../../function/reasons.ts';
import { ModelServiceView } from '../../resources/views/model-service.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { xrOf } from '../../resources/views/resource.ts';
import type { Callers } from './callers.ts';
import type { Models } from './models.ts';
import type { OnDoor } from './on-door.ts';

const IGNORED_ROUTE_EDIT =
  'The edited routeSelector matches no ModelRoute in this namespace, so no model has been removed. Check it against their labels.';

/** The front door whose URL is the service's. Its Object remembers that, as a restore loses the status. */
export function doorWithUrl({ call }: NamespacedXr, doors: readonly OnDoor[]): OnDoor | undefined {
  const { url } = xrOf(call).as(ModelServiceView);
  const hasIt = ({ name }: OnDoor): boolean =>
    ObjectView.observed(call, keyOf('door', name).text)?.annotation(ANNOTATION.hasUrl) !== undefined;
  const ready = doors.filter(({ endpoint }) => endpoint.ready);
  return (
    doors.find(hasIt) ?? doors.find(({ endpoint }) => url !== undefined && endpoint.url === url) ?? ready[0]
  );
}

export function doorsVerdict(
  fleet: Fleet,
  models: Models | undefined,
  doors: readonly OnDoor[],
  passedOver: readonly string[],
): Verdict<'FrontDoorsReady'> {
  const ignored = [
    ...(fleet.ignoresEdit ? [IGNORED_EDIT] : []),
    ...(models?.ignoresEdit ? [IGNORED_ROUTE_EDIT] : []),
  ];
  const notes = [...(passedOver.length > 0 ? [`Passed over: ${listSome(passedOver)}.`] : []), ...ignored];
  if (doors.length === 0 && !fleet.resolved)
    return { reason: 'WaitingForLookup', message: 'Crossplane has not answered the lookup of clusters yet.' };
  if (doors.length === 0) {
    const fix =
      'No InferenceCluster that it selects is a front door for it. An administrator makes one with gateway.frontDoor: true.';
    return { reason: 'NoFrontDoor', message: [fix, ...notes].join(' ') };
  }

  const ready = doors.filter(({ endpoint }) => endpoint.ready).length;
  const causes = doors
    .toSorted((a, b) => Number(b.fault !== undefined) - Number(a.fault !== undefined))
    .flatMap(({ name, whyNotReady }) => (whyNotReady === undefined ? [] : `${name}: ${whyNotReady}`));
  const message = [
    `${ready} of ${doors.length} front doors are ready.`,
    ...(causes.length > 0 ? [`${listSome(causes, 3)}.`] : []),
    ...notes,
  ].join(' ');
  const fault = doors.find((each) => each.fault)?.fault;
  if (fault) return { reason: fault, message };
  if (ready === 0) return { reason: 'WaitingForRoutes', message };
  return { reason: causes.length > 0 || ignored.length > 0 ? 'Degraded' : 'Available', message };
}

/** Sentences for the condition Serving. */
export function aboutModels({ served, entries }: Models, { unlisted }: Callers): (string | undefined)[] {
  const routesIn = (state: ModelEntry['state']): string[] =>
    entries.filter((each) => each.state === state).map(({ route }) => route);
  const sentence = (items: readonly string[], text: (list: string) => string): string | undefined =>
    items.length > 0 ? text(listSome(items, 4, ', ')) : undefined;
  const faults = [...new Set(served.flatMap((model) => model.faults))];
  return [
    `${served.filter(({ state }) => state === 'Serving').length} of ${served.length} models serve.`,
    sentence(
      routesIn('DuplicateModel'),
      (list) => `These routes get no requests, as an older one has their modelName: ${list}.`,
    ),
    sentence(
      routesIn('TooManyModels'),
      (list) => `There is no room for these routes, so give them another ModelService: ${list}.`,
    ),
    faults.length > 0 ? `${listSome(faults, 2)}.` : undefined,
    unlisted > 0
      ? `/v1/models answers 404 to ${unlisted} keys, as too many ApiKeys differ in their routes.`
      : undefined,
  ];
}
