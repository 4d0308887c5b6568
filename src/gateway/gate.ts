// What the Gate and Stack steps both do with the source of an address:
//   1. sources/ knows where the status is: in an Object's snapshot, on the composed resource itself, or in a composed XR.
//   2. kinds/ knows what a Gateway, a Service and an Ingress must show, and where their addresses and listeners are.
//   3. readiness/ judges the source by those rules and the users' queries, and writes the CEL query that gates an Object.
//   4. address/ chooses the address and the URL to publish, and holds them when they vanish.
//   5. fast-path.ts adds an observer to an Object, which notices what the Object's watch does not.
import type { StatusPaths } from '../api/inputs.ts';
import type { Call } from '../function/call.ts';
import { clip } from '../function/message.ts';
import { observerKey } from '../function/names.ts';
import type { Event } from '../function/plan.ts';
import { REASONS } from '../function/reasons.ts';
import { composedName } from '../resources/naming.ts';
import { publisherTtl, recoveryTtl, shortestTtl } from '../resources/ttl.ts';
import { ObjectView } from '../resources/views/object.ts';
import { ResourceView } from '../resources/views/resource.ts';
import { type Fitted, fitToXrd } from './address/fit.ts';
import { historyOf } from './address/history.ts';
import type { Published, StatusValues } from './address/status.ts';
import { isWaiting } from './fast-path.ts';
import { criteriaOf } from './readiness/criteria.ts';
import type { Followed, Source, SourceRequest } from './sources/source.ts';

export interface GateRequest extends Pick<
  SourceRequest,
  'key' | 'desired' | 'blocked' | 'options' | 'onNodePort' | 'serviceAnnotations'
> {
  readonly source: Source;
  readonly paths: StatusPaths;
  /** Adds the caller's own values to those that go into the XR's status. */
  readonly statusOf?: (published: Published) => StatusValues;
  readonly conditionType: string;
}

export interface GateResult extends Fitted, Pick<Followed, 'resources' | 'ready' | 'live'> {
  readonly events: readonly Event[];
  readonly ttlSeconds: number;
}

export function gate(
  call: Call,
  { source, paths, statusOf, conditionType, ...request }: GateRequest,
): GateResult {
  const { key, desired, options } = request;
  const history = historyOf(call, conditionType, paths);
  const followed = source.follow({
    observed: ResourceView.observed(call, key),
    observer: ResourceView.observed(call, observerKey(key)),
    observerName: composedName(call, observerKey(key)),
    criteria: criteriaOf(options.readiness, desired && ObjectView.of(desired)),
    history,
    wantsUrl: paths.url !== undefined,
    ...request,
  });
  const { values, live, secondsLeft = Infinity } = followed;
  const fitted = fitToXrd(call, paths, statusOf?.(values) ?? values, followed.verdict);
  const { reason, message } = fitted.verdict;

  const waiting = isWaiting(fitted.verdict, history);
  const ttl = waiting && live ? shortestTtl(call) : publisherTtl(call, waiting);
  const innerXr = source.kind === undefined ? live : undefined;
  const warns = REASONS[reason].warns && history.reason !== reason;
  return {
    resources: followed.resources,
    live,
    ready: followed.ready && reason !== 'FieldNotInXRD',
    events: warns ? [{ severity: 'Warning', reason, message: clip(message) }] : [],
    ttlSeconds: Math.min(ttl, recoveryTtl(call, innerXr), Math.ceil(secondsLeft)),
    ...fitted,
  };
}
