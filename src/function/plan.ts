import type { Json, JsonObject } from '../util/json.ts';

/** What a step wants, as plain data. All that it leaves unmentioned passes through from earlier steps. */
export interface Plan {
  /** Added to the earlier steps' resources; an entry with the same key is replaced. */
  readonly resources: ReadonlyMap<string, Desired>;
  /** False holds the XR back. True leaves its readiness to the composed resources and to other steps. */
  readonly ready: boolean;
  readonly status: readonly StatusField[];
  readonly conditions: readonly Condition[];
  /** Crossplane makes an event of each of these on every pass, so a step at rest returns none. */
  readonly events: readonly Event[];
  readonly requirements: ReadonlyMap<string, Requirement>;
  /** The kinds whose schemas the step wants in `Call.schemas`, under these same names. */
  readonly schemaRequirements?: ReadonlyMap<string, ResourceType>;
  /** When to run again, even if nothing is seen to change. */
  readonly ttlSeconds: number;
}

export interface Desired {
  readonly resource: JsonObject;
  readonly ready: boolean;
}

export interface StatusField {
  /** From the XR's root, so it starts with `status`. */
  readonly path: readonly string[];
  /** `undefined` removes what an earlier step put there. */
  readonly value: Json | undefined;
}

export interface Condition {
  readonly type: string;
  readonly status: boolean;
  readonly reason: string;
  readonly message: string;
}

export interface Event {
  readonly severity: 'Fatal' | 'Warning';
  readonly reason: string;
  readonly message: string;
}

export interface ResourceType {
  readonly apiVersion: string;
  readonly kind: string;
}

export interface Requirement extends ResourceType {
  readonly namespace?: string | undefined;
  readonly match: { readonly name: string } | { readonly labels: Readonly<Record<string, string>> };
}

/** On a Fatal result Crossplane applies and deletes nothing, and stores only the conditions. */
export function fatalPlan(reason: string, message: string, ttlSeconds: number): Plan {
  return {
    resources: new Map(),
    ready: true,
    status: [],
    conditions: [],
    events: [{ severity: 'Fatal', reason, message }],
    requirements: new Map(),
    ttlSeconds,
  };
}
