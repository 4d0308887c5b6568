import type { Document } from '../util/document.ts';
import type { Json, JsonObject } from '../util/json.ts';

/** All that a step may know. A step is a pure function from this to a Plan. */
export interface Call {
  readonly input: Document;
  /** The observed composite resource (XR). */
  readonly composite: Document;
  readonly observed: ReadonlyMap<string, Document>;
  /** What earlier steps of the pipeline want. */
  readonly earlier: {
    readonly composite: Earlier;
    readonly resources: ReadonlyMap<string, Earlier>;
  };
  /** Answers to requirements. No entry means not answered yet; an empty list means nothing matched. */
  readonly required: ReadonlyMap<string, readonly Document[]>;
  /**
   * The OpenAPI v3 schema for each of the plan's `schemaRequirements`. An empty document means that Crossplane
   * found none. No entry means not answered yet, or a Crossplane before v2.2, which never answers.
   */
  readonly schemas: ReadonlyMap<string, Document>;
  /** Milliseconds since the epoch. */
  readonly now: number;
}

export interface Earlier {
  readonly document: Document;
  readonly ready: boolean | undefined;
}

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
  readonly schemaRequirements?: ReadonlyMap<string, { readonly apiVersion: string; readonly kind: string }>;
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

export interface Requirement {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespace?: string | undefined;
  readonly match: { readonly name: string } | { readonly labels: Readonly<Record<string, string>> };
}
