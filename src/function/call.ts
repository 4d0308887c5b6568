import type { Document } from '../util/document.ts';
import type { Requirement, ResourceType } from './plan.ts';

/** All that a step may know, and a record of what more it has asked to know. */
export interface Call extends CallInput {
  /** The lookups that the step has made so far in this call. Only lookup.ts adds to these. */
  readonly asked: {
    readonly resources: Map<string, Requirement>;
    readonly schemas: Map<string, ResourceType>;
  };
}

/** What Crossplane sends, and the time. The same input always gives the same Plan. */
export interface CallInput {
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
  /** The OpenAPI v3 schemas that the step has asked for. Read them with `schemaOf`. */
  readonly schemas: ReadonlyMap<string, Document>;
  /** Milliseconds since the epoch. */
  readonly now: number;
}

/** A resource as an earlier step wants it. `ready` is undefined if that step did not say. */
export interface DesiredSoFar {
  readonly document: Document;
  readonly ready: boolean | undefined;
}
