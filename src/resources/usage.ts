// Builds Crossplane's Usage: the resource `of` cannot be deleted until the resource `by`, its user, is gone.
//
// When a Usage refuses a delete, even a dry run, Crossplane marks the protected resource, and never clears that mark. If
// the Usage has `replayDeletion` when it is deleted itself, Crossplane then deletes what bears the mark, however long
// ago the attempt was. So a Usage may have `replayDeletion` when it goes only if what it protects is meant to go too.
import type { Call } from '../function/call.ts';
import { type Lookup, lookupOf } from '../function/lookup.ts';
import { USAGE_PREFIX } from '../function/names.ts';
import type { Graph } from '../util/graph.ts';
import { groupBy } from '../util/group.ts';
import { merge } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';
import { type Reference, referenceId } from './reference.ts';
import { xrOf } from './views/resource.ts';
import type { UsageView } from './views/usage.ts';

export const USAGE = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' } as const;

export function usageKey(of: string, by: string): string {
  return `${USAGE_PREFIX}${of}-by-${by}`;
}

export function usageOf(of: Reference, by: Reference, replayDeletion: boolean): JsonObject {
  return {
    apiVersion: USAGE.apiVersion,
    kind: USAGE.kind,
    spec: {
      of: {
        apiVersion: of.apiVersion,
        kind: of.kind,
        resourceRef: { name: of.name, namespace: of.namespace },
      },
      by: { apiVersion: by.apiVersion, kind: by.kind, resourceRef: { name: by.name } },
      replayDeletion,
    },
  };
}

/** Each user, with what it uses. The nodes are those that referenceId gives. */
export function usageGraph(usages: readonly Record<'of' | 'by', Reference | undefined>[]): Graph {
  const byUser = groupBy(usages, ({ by }) => referenceId(by) ?? '');
  return new Map([...byUser].map(([user, own]) => [user, own.flatMap(({ of }) => referenceId(of) ?? [])]));
}

export function withReplay(usage: JsonObject, replayDeletion: boolean): JsonObject {
  return merge(usage, { spec: { replayDeletion } });
}

/**
 * Finds out whether a Usage's user has really gone. A resource that a step drops leaves the observed state at once, but
 * it needs what it uses until its finalizer has run.
 */
export function userLookup(call: Call, usage: UsageView): Lookup | undefined {
  const user = usage.by;
  if (!user) return undefined;
  const namespace = usage.namespace ?? xrOf(call).namespace;
  return lookupOf('user', {
    apiVersion: user.apiVersion,
    kind: user.kind,
    namespace,
    match: { name: user.name },
  });
}
