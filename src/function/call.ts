import type { Document } from '../util/document.ts';

/** All that a step may know. A step is a pure function from this to a Plan. */
export interface Call {
  readonly input: Document;
  /** The observed composite resource (XR). */
  readonly composite: Document;
  /** The observed composed resources, by key. */
  readonly observed: ReadonlyMap<string, Document>;
  /** The desired state so far: what the earlier steps of the pipeline want. */
  readonly desired: {
    readonly composite: DesiredSoFar;
    readonly resources: ReadonlyMap<string, DesiredSoFar>;
  };
  /** The required resources: Crossplane's answers to the step's lookups. Read them with `answerTo`. */
  readonly required: ReadonlyMap<string, readonly Document[]>;
  /**
   * The OpenAPI v3 schema for each of the plan's `schemaRequirements`. An empty document means that Crossplane
   * found none. No entry means not answered yet, or a Crossplane before v2.2, which never answers.
   */
  readonly schemas: ReadonlyMap<string, Document>;
  /** Milliseconds since the epoch. */
  readonly now: number;
  /** How much larger the request could be before the server would refuse it. */
  readonly spareBytes: number;
}

/** A resource as an earlier step wants it. `ready` is undefined if that step did not say. */
export interface DesiredSoFar {
  readonly document: Document;
  readonly ready: boolean | undefined;
}
