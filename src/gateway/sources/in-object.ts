// A resource on a workload cluster, behind a provider-kubernetes Object. The Object gets the gate's query, a watch and an observer.
import { GATEWAY_DEFAULTS } from '../../api/gateway-spec.ts';
import { observerKey } from '../../function/names.ts';
import type { Desired } from '../../function/plan.ts';
import { celReadiness, watching } from '../../resources/object.ts';
import { ObjectView } from '../../resources/views/object.ts';
import { withWake } from '../../resources/wake.ts';
import { merge } from '../../util/json-edit.ts';
import { publish } from '../address/publish.ts';
import { gateFacts, isWaiting, observerFor, pollSeconds, wakeValue } from '../fast-path.ts';
import { isOfKind, type Kind } from '../kinds/kind.ts';
import { assess } from '../readiness/assess.ts';
import { gateQuery } from '../readiness/criteria.ts';
import { reportOf } from '../readiness/reports.ts';
import type { Followed, Source, SourceRequest } from './source.ts';

export function inObject(kind: Kind): Source {
  return {
    name: `${kind.kind} in an Object`,
    kind,
    takes(resource) {
      const object = resource.as(ObjectView);
      return object.isObject && isOfKind(kind, object.manifest);
    },
    follow: (request) => follow(kind, request),
  };
}

function follow(kind: Kind, request: SourceRequest): Followed {
  const { key, desired, blocked, criteria, options, history } = request;
  const manifest = desired && ObjectView.of(desired).manifest;
  const gated = reportOf(kind, key, request.observed?.as(ObjectView), manifest);
  const observer =
    pollSeconds(options.propagation, false) === undefined
      ? undefined
      : reportOf(kind, observerKey(key), request.observer?.as(ObjectView), manifest);

  const assessment = blocked
    ? { verdict: blocked, live: undefined }
    : assess(kind, [gated, observer], criteria, history);
  const publication = publish(kind, assessment, request);
  const ready = publication.verdict.reason === 'Available';

  const resources = new Map<string, Desired>();
  if (desired) {
    const wake = wakeValue(gated, observer, (report) =>
      gateFacts(kind, report, criteria, options.address, publication.values.address),
    );
    const resource = merge(withWake(desired, wake), {
      spec: { readiness: celReadiness(gateQuery(kind, criteria)) },
    });
    const watch = options.propagation?.watch ?? GATEWAY_DEFAULTS.watch;
    resources.set(key, { resource: watch ? watching(resource) : resource, ready });

    // The observer waits until its target exists. Composed sooner, it would fail, and drop to the provider's slow poll.
    const poll = pollSeconds(options.propagation, isWaiting(publication.verdict, history));
    if (poll !== undefined && (observer ?? gated?.snapshot))
      resources.set(observerKey(key), {
        resource: merge(observerFor(ObjectView.of(desired), gated, poll), {
          metadata: { name: request.observerName },
        }),
        ready: true,
      });
  }
  return { live: assessment.live, resources, ready, ...publication };
}
