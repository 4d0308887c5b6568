import { FLEET_DEFAULTS } from '../../api/fleet-spec.ts';
import { serviceInput } from '../../api/inputs.ts';
import { MAX_LISTED_MODELS, serviceSpec } from '../../api/model-service.ts';
import { keysVerdict } from '../../fleet/access/accepted.ts';
import { awaitedKeys, findKeys } from '../../fleet/access/find-keys.ts';
import { leftBehind } from '../../fleet/access/left-behind.ts';
import { digestsIn } from '../../fleet/access/rules.ts';
import { keyOf } from '../../fleet/keys.ts';
import type { DesiredEntry } from '../../fleet/place.ts';
import { servingVerdict } from '../../fleet/states.ts';
import { capped } from '../../fleet/status.ts';
import type { NamespacedXr } from '../../fleet/xr.ts';
import { ANNOTATION } from '../../function/names.ts';
import { isGood, type Verdict } from '../../function/reasons.ts';
import { annotated } from '../../resources/metadata.ts';
import { ModelServiceView } from '../../resources/views/model-service.ts';
import { xrOf } from '../../resources/views/resource.ts';
import { perClusterStep } from '../per-cluster.ts';
import { type Callers, callersOf } from './callers.ts';
import { chooseDoors } from './choose-doors.ts';
import { SERVICE_PARTS } from './door-objects.ts';
import { findModels } from './models.ts';
import { type OnDoor, serviceOn } from './on-door.ts';
import { aboutModels, doorsVerdict, doorWithUrl } from './report.ts';

/** Gives a namespace's routes one URL on each front door. http-routes.ts says how a request is routed there. */
export const serviceStep = perClusterStep({
  input: serviceInput,
  spec: serviceSpec,
  conditionTypes: { FrontDoorsReady: true, Serving: true },
  placed: SERVICE_PARTS,
  others: ['namespace'],
  suits: ({ isFrontDoor }) => isFrontDoor,

  compose({ xr, input, spec, fleet }) {
    const last = xrOf(xr.call).as(ModelServiceView);
    const needsKeys = spec.access !== 'Anonymous';
    const { chosen, passedOver } = chooseDoors(xr, fleet, needsKeys);
    const doorCount = Math.max(chosen.length, 1);
    const models = findModels(xr, input, spec, doorCount);
    const keys =
      needsKeys || models?.served.some(({ needsKey }) => needsKey) ? findKeys(xr, input.apiKeys) : [];
    const callers = models && keys && callersOf(needsKeys, keys, models.served, doorCount);

    const before = new Map(last.endpoints.map((endpoint) => [endpoint.cluster, endpoint]));
    const anotherServes = chosen.some(
      ({ name, cluster }) => cluster?.scheduling !== 'Draining' && before.get(name)?.state === 'Serving',
    );
    const doors = chosen.map(({ name, cluster }) =>
      serviceOn({
        xr,
        controllers: input.controllerNames,
        name,
        cluster,
        content: models && callers && { models: models.served, callers },
        before: before.get(name),
        isDraining: cluster?.scheduling === 'Draining' && anotherServes,
      }),
    );

    const doorsReady = doorsVerdict(fleet, models, doors, passedOver);
    const notes =
      doors.length === 0 ? [doorsReady.message] : models && callers ? aboutModels(models, callers) : [];
    const ready = isGood(doorsReady.reason);
    const main = doorWithUrl(xr, doors);
    // Crossplane calls an XR Ready only if all of its resources are, and a model that is on its way must not prevent that.
    const resources = doors
      .flatMap((door) => door.resources)
      .map(([key, { resource }]): DesiredEntry => {
        const hasUrl = main && key === keyOf('door', main.name).text ? 'true' : undefined;
        return [key, { resource: annotated(resource, { [ANNOTATION.hasUrl]: hasUrl }), ready }];
      });
    const [entries, moreModels] = capped(models?.entries ?? last.models, MAX_LISTED_MODELS);
    return {
      resources,
      ready,
      status: {
        url: main?.endpoint.url,
        endpoints: doors.map(({ endpoint }) => endpoint),
        models: entries,
        moreModels,
      },
      verdicts: {
        FrontDoorsReady: doorsReady,
        Serving: servingVerdict(doors, notes),
        KeysApplied: callers && keysApplied(xr, doors, callers),
      },
      absent: [...(models?.absent ?? []), ...awaitedKeys(xr, 'door', needsKeys ? keys : undefined)],
      pace: { pollSeconds: FLEET_DEFAULTS.pollSeconds, writes: resources.length, waits: [] },
    };
  },
});

/** Crossplane never removes a condition, so a service that had keys once still gets this one. */
function keysApplied(
  xr: NamespacedXr,
  doors: readonly OnDoor[],
  { needKeys, general, limited, tooMany }: Callers,
): Verdict<'KeysApplied'> | undefined {
  if (!needKeys)
    return xrOf(xr.call).condition('KeysApplied') && { reason: 'Available', message: 'It needs no key.' };
  const endpoints = doors.map(({ name, endpoint, tooWide, whyNotReady }) => ({
    name,
    keys: endpoint.keys,
    tooWide,
    why: whyNotReady,
  }));
  const wanted = [...general, ...limited.keys()];
  const left = leftBehind(xr, { part: 'door', staying: doors, wanted, letIn: digestsIn });
  return keysVerdict([...endpoints, ...left], wanted, tooMany);
}
