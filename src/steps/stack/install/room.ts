// Every request holds all that the stack has installed, at many times the size of its manifests. Once a request is too
// large, no call succeeds, and so nothing can be removed to make it smaller. So a component is installed, or grows, only
// if there will be room for it. What is installed already stays, however much room it takes.
import type { Call } from '../../../function/call.ts';
import { predatesMarks } from '../../../ownership/guard.ts';
import { carryForward } from '../../../resources/carry.ts';
import { restorePolicies } from '../../../resources/set-policies.ts';
import { USAGE } from '../../../resources/usage.ts';
import { ObjectView } from '../../../resources/views/object.ts';
import { ResourceView } from '../../../resources/views/resource.ts';
import { groupBy } from '../../../util/group.ts';
import { LIMITS } from '../../../util/limits.ts';
import { byText } from '../../../util/text.ts';
import { BUILT_IN } from '../components/built-in.ts';
import type { Stack } from '../stack.ts';
import { plannedLinks } from '../teardown/usages.ts';
import {
  type Footprint,
  footprintOf,
  MARK,
  MEASURES,
  NOTHING,
  OVERHEAD,
  readingFootprint,
  sum,
  usageFootprint,
} from './footprint.ts';
import { isConfigComponent } from './provider-configs.ts';
import { claimAndRelease, composedFor, type ComposedResource, type RenderedComponent } from './rendered.ts';

/** Kept free for what cannot be foreseen, such as statuses, errors, and what ConfigMaps hold beside manifests. */
const RESERVE: Footprint = { requestBytes: 1024 * 1024, responseBytes: 192 * 1024, decodedValues: 150_000 };

/**
 * What a component can need room for. `content` is a new or a larger resource, and `order` is a new Usage. `ownership` is
 * a mark or a claim for something that was installed without one, and that works without it.
 */
type Need = 'content' | 'order' | 'ownership';

/** The room that something takes as it is installed, and what it would take besides. */
interface Room {
  readonly installed: Footprint;
  readonly growth: Footprint;
}

/** Gives out the room in the order of the components. Each gets all that it needs, or nothing. */
export function fitIntoRoom(
  stack: Stack,
  components: readonly RenderedComponent[],
): readonly RenderedComponent[] {
  const { call } = stack;
  const newLinks = groupBy(
    plannedLinks(stack, components).filter(({ key }) => !call.observed.has(key)),
    ({ by }) => by.component,
  );
  const lateClaims = new Set(components.flatMap((component) => lateClaim(call, component) ?? []));
  const asking = components.map((component) => {
    const links = newLinks.get(component.name) ?? [];
    const needs = new Set([
      ...component.resources.flatMap((each) =>
        lateClaims.has(each.key) ? 'ownership' : (needOf(call, each) ?? []),
      ),
      ...links.map(({ of, by }): Need =>
        lateClaims.has(of.key) || lateClaims.has(by.key) ? 'ownership' : 'order',
      ),
    ]);
    return { component, links, needs };
  });
  if (asking.every(({ needs }) => needs.size === 0)) return components;

  const measured = asking.map((each) => ({
    ...each,
    rooms: each.component.resources.map((resource) => roomOf(call, resource)),
  }));
  const wanted = new Set(components.flatMap(({ resources }) => resources.map(({ key }) => key)));
  let taken = sum([
    takenByTheRest(stack, wanted),
    ...measured.flatMap(({ rooms }) => rooms.map(({ installed }) => installed)),
  ]);
  // The footprints leave out what this request holds already.
  const limits = { ...LIMITS, requestBytes: call.spareBytes };

  return measured.map(({ component, links, needs, rooms }) => {
    const after = sum([
      taken,
      ...rooms.map(({ growth }) => growth),
      ...links.map(({ key }) => usageFootprint(key)),
    ]);
    // A full stack must still be able to shrink, and to take a manifest out of a chain takes a new Usage.
    const reserveFraction = needs.has('content') ? 1 : 0.5;
    const short = MEASURES.find((name) => after[name] + reserveFraction * RESERVE[name] > limits[name]);
    if (short === undefined || needs.size === 0 || isEssential(component)) {
      taken = after;
      return component;
    }
    if (!needs.has('content') && !needs.has('order')) return { ...component, room: 'unmarked' };
    const fix = `move manifests into a chart${short === 'requestBytes' ? ', or raise --max-recv-message-size' : ''}`;
    const message = `there is no room for it, as calls would pass the limit ${short}; ${fix}`;
    return {
      ...component,
      resources: asInstalled(stack, component, wanted),
      room: 'refused',
      unavailable: component.unavailable ?? { isError: true, message },
    };
  });
}

/** The built-in components and the provider configs are never refused. */
function isEssential({ name }: RenderedComponent): boolean {
  return BUILT_IN.includes(name) || isConfigComponent(name);
}

/** The key of a chart's claim, if the chart was installed before there were claims. */
function lateClaim({ observed }: Call, component: RenderedComponent): string | undefined {
  const chart = claimAndRelease(component);
  return chart && observed.has(chart.release.key) && !observed.has(chart.claim.key)
    ? chart.claim.key
    : undefined;
}

function needOf(call: Call, { key, resource }: ComposedResource): Need | undefined {
  const observed = ObjectView.observed(call, key);
  // An observed resource has defaults and annotations besides, so a small edit does not count as growth.
  if (!observed || ResourceView.of(resource).composedBytes > observed.composedBytes) return 'content';
  return predatesMarks(observed) ? 'ownership' : undefined;
}

function roomOf(call: Call, wanted: ComposedResource): Room {
  const complete = footprintOf(wanted);
  const observed = ResourceView.observed(call, wanted.key);
  if (!observed) return { installed: NOTHING, growth: complete };

  const yetToCome = { ...complete, requestBytes: Math.max(0, complete.requestBytes - observed.bytes) };
  const need = needOf(call, wanted);
  if (need === 'content') {
    const installed = carriedFootprint(observed);
    const responseBytes = Math.max(0, complete.responseBytes - installed.responseBytes);
    return { installed, growth: { ...yetToCome, responseBytes } };
  }
  // Until the provider has synced it, its snapshot is still to come, or is of an earlier spec.
  const installed = observed.isSynced ? { ...complete, requestBytes: 0 } : yetToCome;
  return { installed, growth: need === 'ownership' ? MARK : NOTHING };
}

/** The Input, the spec, the observed Usages, and the resources that are leaving or are other steps'. */
function takenByTheRest({ call, spec, installed }: Stack, wanted: ReadonlySet<string>): Footprint {
  const others = installed.all
    .filter(({ key }) => !wanted.has(key))
    .map(({ key, resource }) =>
      resource.kind === USAGE.kind ? { ...usageFootprint(key), requestBytes: 0 } : carriedFootprint(resource),
    );
  const earlier = [...call.desired.resources.values()].map(({ document }) => ({
    ...NOTHING,
    responseBytes: new ResourceView(document).bytes,
  }));
  return sum([readingFootprint(call.input.get()), readingFootprint(spec), ...others, ...earlier]);
}

function carriedFootprint(observed: ResourceView): Footprint {
  return { ...OVERHEAD, requestBytes: 0, responseBytes: observed.composedBytes };
}

/** All that a component has installed, unchanged. That includes what its new resources were to replace. */
function asInstalled(
  stack: Stack,
  rendered: RenderedComponent,
  wanted: ReadonlySet<string>,
): ComposedResource[] {
  const { name, resources } = rendered;
  const replaced = stack.installed.all.filter(
    ({ key, component, resource }) => component === name && !wanted.has(key) && resource.kind !== USAGE.kind,
  );
  const carry = (key: string, observed: ResourceView): ComposedResource =>
    composedFor(stack, name, { key, resource: restorePolicies(carryForward(observed)) });
  const all = [
    ...resources.map((each) => {
      const observed = ResourceView.observed(stack.call, each.key);
      return observed ? carry(each.key, observed) : each;
    }),
    ...replaced.map(({ key, resource }) => carry(key, resource)),
  ];
  return claimAndRelease(rendered) ? all : all.sort((a, b) => byText(a.key, b.key));
}
