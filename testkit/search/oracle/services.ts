// At rest, a front door forwards a model for just the callers that may use it, and to Backends that are there.
import { connect } from '../../model/configs.ts';
import { conditionOf, send, type World } from '../../model/index.ts';
import { Finding } from '../finding.ts';
import { NAMESPACE, ROUTES } from '../intent.ts';

/** `live` has each key that exists, with the one route that it opens if it does not open all. Returns the answers checked. */
export function checkServices(world: World, live: Map<string, string | undefined>, all: Set<string>): number {
  const ofKind = (wanted: string) => world.store.filter(({ kind }) => kind === wanted);
  let checked = 0;
  for (const service of ofKind('ModelService')) {
    const path = `/${NAMESPACE}.${service.metadata.name}/v1/chat/completions`;
    const { reason } = conditionOf(service, 'FrontDoorsReady') ?? {};
    // What is on the cluster may then be another's.
    if (reason === 'Conflict') continue;
    for (const { cluster, state } of service.status?.endpoints ?? []) {
      const object = world.resourcesOf(service)[`front-door-${cluster}`];
      if (!object || state === 'Unknown') continue;
      const door = connect(world, object);
      for (const model of ROUTES) {
        const route = ofKind('ModelRoute').find(({ spec }) => spec.modelName === model);
        const serves = route?.status?.endpoints?.some((each: any) => each.state === 'Serving');
        for (const key of [undefined, ...all]) {
          const hasKey = key !== undefined && live.has(key) && (live.get(key) ?? model) === model;
          const opens = route && (hasKey || service.spec.access === 'Anonymous');
          const { status, shares = {} } = send(door, path, { key, model });
          const what = `Service ${service.metadata.name} on ${cluster} answers ${status} to ${key?.split('_')[0] ?? 'no key'} for ${model}.`;
          if (status === 200 && !opens) throw new Finding('a front door lets a wrong key in', what);
          if (status !== 200 && opens && serves && reason === 'Available')
            throw new Finding('a front door turns a key away', what);
          if (
            state !== 'NotRouted' &&
            Object.keys(shares).some((name) => !door.get(`Backend ${NAMESPACE}/${name}`))
          )
            throw new Finding('a front door lacks a Backend', what);
          checked++;
        }
      }
    }
  }
  return checked;
}
