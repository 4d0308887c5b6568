// A resource that is composed directly, on the control plane. Crossplane watches it, so it needs no observer, and no
// provider is there to judge it.
import type { ResourceView } from '../../resources/views/resource.ts';
import { publish } from '../address/publish.ts';
import { isOfKind, type Kind } from '../kinds/kind.ts';
import { type Assessment, available } from '../readiness/assess.ts';
import { brokenRule, unmetQueryAlone } from '../readiness/diagnose.ts';
import type { Source, SourceRequest } from './source.ts';

export function direct(kind: Kind): Source {
  return {
    name: `${kind.kind} composed directly`,
    kind,
    takes: (resource) => isOfKind(kind, resource),
    follow(request) {
      const { key, desired, observed } = request;
      // A load balancer that is being deleted keeps its address in the status until the very end.
      const exists = observed && isOfKind(kind, observed) && !observed.isBeingDeleted;
      const assessment = exists ? assess(kind, observed.as(kind.View), request) : notCreated(kind);
      const publication = publish(kind, assessment, request);
      const ready = publication.verdict.reason === 'Available';
      const resources = new Map(desired && [[key, { resource: desired, ready }]]);
      return { ...publication, live: assessment.live, resources, ready };
    },
  };
}

function assess(kind: Kind, live: ResourceView, { criteria, history }: SourceRequest): Assessment {
  const unmet = brokenRule(kind, live, criteria) ?? unmetQueryAlone(live, criteria, history);
  return { verdict: unmet ?? available(kind.kind), live };
}

function notCreated({ kind }: Kind): Assessment {
  const message = `The ${kind} is being created or deleted. If this lasts, check the XR's Synced condition and its events.`;
  return { verdict: { reason: 'WaitingForController', message }, live: undefined };
}
