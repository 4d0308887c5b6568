// What the Gate and Stack steps both do with the Object that holds a Gateway:
//   1. readiness/ judges the Gateway from what the provider has reported, and writes the CEL query that gates the Object.
//   2. address/ chooses the address and the URL to publish, and holds them when they vanish.
//   3. fast-path.ts adds the observer, so that a change is seen in seconds.
import type { GateOptions } from '../api/gateway-spec.ts';
import type { StatusPaths } from '../api/inputs.ts';
import type { Call } from '../function/call.ts';
import { clip } from '../function/message.ts';
import { ANNOTATION, observerKey } from '../function/names.ts';
import type { Desired, Event } from '../function/plan.ts';
import { REASONS } from '../function/reasons.ts';
import { celReadiness } from '../resources/object.ts';
import { publisherTtl, shortestTtl } from '../resources/ttl.ts';
import { ObjectView } from '../resources/views/object.ts';
import { merge } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';
import { historyOf } from './address/history.ts';
import { publish } from './address/publish.ts';
import type { Published } from './address/status.ts';
import { observerOf, PATIENCE_SECONDS, pollSeconds, wakeValue } from './fast-path.ts';
import { assess } from './readiness/assess.ts';
import { criteriaOf, gateQuery } from './readiness/criteria.ts';
import { reportOf } from './readiness/reports.ts';
import type { GatewayVerdict } from './readiness/rules.ts';

export interface GateRequest {
  readonly key: string;
  /** The desired Object, with no gate on it yet. Undefined if it is not composed in this pass. */
  readonly object: JsonObject | undefined;
  /** Set if the caller already knows why the Gateway is not ready. The Gateway's own status is then not used. */
  readonly blocked: GatewayVerdict | undefined;
  /** A query that the Object came with, which must go on holding. */
  readonly earlierQuery?: string | undefined;
  readonly options: GateOptions;
  readonly paths: StatusPaths;
  readonly conditionType: string;
}

export interface GateResult {
  /** The gated Object and its observer. */
  readonly resources: ReadonlyMap<string, Desired>;
  readonly verdict: GatewayVerdict;
  readonly values: Published;
  readonly events: readonly Event[];
  readonly ttlSeconds: number;
}

export function gate(call: Call, request: GateRequest): GateResult {
  const { key, object, blocked, options } = request;
  const history = historyOf(call, request.conditionType, request.paths);

  const criteria = criteriaOf(options.readiness, request.earlierQuery);
  const name = object && ObjectView.of(object).manifest.name;
  const gated = reportOf(key, ObjectView.observed(call, key), name);
  const observer =
    pollSeconds(options.propagation, false) === undefined
      ? undefined
      : reportOf(observerKey(key), ObjectView.observed(call, observerKey(key)), name);

  const assessment = blocked ? { verdict: blocked, snapshot: undefined } : assess(gated, observer, criteria);
  const { verdict, values, secondsLeft = Infinity } = publish(assessment, options.address, history);
  const passed = verdict.reason === 'Available';
  const waiting = !passed && history.secondsUnder(verdict.reason) < PATIENCE_SECONDS;

  const resources = new Map<string, Desired>();
  if (object) {
    const wake = observer && wakeValue(observer, criteria, options.address, values.address);
    const resource = merge(object, {
      metadata: wake === undefined ? undefined : { annotations: { [ANNOTATION.wake]: wake } },
      spec: { readiness: celReadiness(gateQuery(criteria)), watch: options.propagation?.watch || undefined },
    });
    resources.set(key, { resource, ready: passed });

    // The observer waits until the Gateway exists. Composed sooner, it would fail, and drop to the provider's slow poll.
    const poll = pollSeconds(options.propagation, waiting);
    if (poll !== undefined && (observer ?? gated?.snapshot)) {
      resources.set(observerKey(key), {
        resource: observerOf(ObjectView.of(object), gated, poll),
        ready: true,
      });
    }
  }

  const ttl = waiting && assessment.snapshot ? shortestTtl(call) : publisherTtl(call, waiting);
  const warns = REASONS[verdict.reason].warns && history.reason !== verdict.reason;
  return {
    resources,
    verdict,
    values,
    events: warns ? [{ severity: 'Warning', reason: verdict.reason, message: clip(verdict.message) }] : [],
    ttlSeconds: Math.min(ttl, Math.ceil(secondsLeft)),
  };
}
