// What a plan means for clients: which of an XR's URLs change or go, and who can connect to them.
import { isIP } from 'node:net';
import { ServingStackView } from '../../resources/views/serving-stack.ts';
import { isPrivate } from '../../steps/stack/exposure/ranges.ts';
import { without } from '../../util/json-edit.ts';
import { asObject, asText, isList, isObject, type Json } from '../../util/json.ts';
import { NEW_ADDRESS } from './controllers.ts';
import type { Family } from './families.ts';
import type { Simulation } from './settle.ts';
import type { Stored } from './stored.ts';

/** As `--output json` prints it. */
export interface UrlChange {
  /** A URL that is published now, and would be gone or no longer ready. */
  readonly url: string;
  /** The URL that takes its place, if there is one. */
  readonly replacement?: string | undefined;
  /** False if clients are led to another endpoint first, as in a drain, or if the XR itself is deleted. */
  readonly outage: boolean;
}

/** A change in who can connect to a cluster, as `--output json` prints it. */
export interface ExposureChange {
  /** Undefined if the live status does not say. */
  readonly previous: string | undefined;
  readonly next: string;
  /** True if a public IP address would take only private clients from then on. */
  readonly outage: boolean;
}

export function exposureChangeOf({ files, plane }: Simulation, { root }: Family): ExposureChange | undefined {
  const { exposure: previous, address } = files.live.get(root.id)?.resource.as(ServingStackView) ?? {};
  const next = plane.get(root.id)?.as(ServingStackView).exposure;
  // A cluster with no address has no clients yet. One that only starts to report Custom was as open before.
  if (address === undefined || next === undefined || next === (previous ?? 'Custom')) return undefined;
  return { previous, next, outage: next === 'Private' && isIP(address) !== 0 && !isPrivate(address) };
}

interface Published {
  readonly url: string;
  /** Where it is in the status. A list's item is known by its cluster or its name, so the place outlasts a change of URL. */
  readonly place: string;
  /** Whether it is one of a route's endpoints, among which clients choose. */
  readonly isEndpoint: boolean;
}

export function urlChangesOf({ files, plane }: Simulation, { root }: Family): UrlChange[] {
  const end = plane.get(root.id);
  const [before, after] = [readyUrls(files.live.get(root.id)?.resource), readyUrls(end)];
  const changes = before
    .filter(({ url }) => !after.some((each) => each.url === url))
    .map(({ url, place, isEndpoint }): UrlChange => {
      const replacement = after.find((each) => each.place === place)?.url.replace(NEW_ADDRESS, 'ADDRESS');
      const hasMoved = isEndpoint && replacement === undefined && after.some((each) => each.isEndpoint);
      return { url, replacement, outage: end !== undefined && !hasMoved };
    });
  return changes.filter(({ url }, index) => changes.findIndex((each) => each.url === url) === index);
}

/** A Composition may put a URL anywhere in the status, so all of it is searched. */
function readyUrls(xr: Stored | undefined): Published[] {
  return urlsIn({ ...asObject(xr?.json.status), conditions: undefined }, '', false);
}

function urlsIn(value: Json | undefined, place: string, isEndpoint: boolean): Published[] {
  if (typeof value === 'string')
    return /^https?:\/\/\S+$/.test(value) ? [{ url: value, place, isEndpoint }] : [];
  if (isList(value))
    return value.map(asObject).flatMap((item) => {
      const id = asText(item.cluster ?? item.name) ?? '';
      // A health check's URL comes and goes with its endpoint's, and no client calls it.
      return item.ready === false
        ? []
        : urlsIn(without(item, 'healthUrl'), `${place}[${id}]`, item.ready === true);
    });
  const fields = isObject(value) ? Object.entries(value) : [];
  return fields.flatMap(([name, field]) => urlsIn(field, `${place}.${name}`, isEndpoint));
}
