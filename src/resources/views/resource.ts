// Steps read resources through typed views, so that a field's path is written once, in this folder, and a misspelt
// field fails to compile. A view never throws: a field of the wrong type reads as an absent one. It also reads nothing
// until it is asked, as a request is decoded a field at a time.
import type { Call } from '../../function/call.ts';
import { type Document, documentOf } from '../../util/document.ts';
import type { FieldPath } from '../../util/field-path.ts';
import {
  asNumber,
  asObject,
  asObjects,
  asText,
  isObject,
  type Json,
  type JsonObject,
} from '../../util/json.ts';
import { findCondition, type ObservedCondition, readConditions, readTime } from './conditions.ts';

export type ViewClass<V> = new (document: Document) => V;

/** An XR has the first of these, and a legacy XR the second. */
export const XR_FIELDS: readonly FieldPath[] = [
  ['spec', 'crossplane'],
  ['spec', 'compositionRef'],
];

/** What every Kubernetes resource has. */
export class ResourceView {
  declare readonly document: Document;
  declare private knownConditions?: readonly ObservedCondition[];

  constructor(document: Document) {
    this.document = document;
  }

  /** The observed composed resource with this key, if there is one. */
  static observed<V>(this: ViewClass<V>, call: Call, key: string): V | undefined {
    const document = call.observed.get(key);
    return document && new this(document);
  }

  /** A view of a resource that a step has built. */
  static of<V>(this: ViewClass<V>, resource: JsonObject): V {
    return new this(documentOf(resource));
  }

  /** The same resource, through another view. */
  as<V>(View: ViewClass<V>): V {
    return new View(this.document);
  }

  get apiVersion(): string | undefined {
    return this.text('apiVersion');
  }

  /** Empty for Kubernetes's core group. */
  get group(): string {
    return /^(.+)\//.exec(this.apiVersion ?? '')?.[1] ?? '';
  }

  get kind(): string | undefined {
    return this.text('kind');
  }

  get name(): string | undefined {
    return this.text('metadata', 'name');
  }

  get namespace(): string | undefined {
    return this.text('metadata', 'namespace');
  }

  get uid(): string | undefined {
    return this.text('metadata', 'uid');
  }

  /** The UID of the XR that composed it. */
  get controllerUid(): string | undefined {
    return asText(this.controller?.uid);
  }

  /** That XR's name. */
  get composerName(): string | undefined {
    return asText(this.controller?.name);
  }

  get generation(): number | undefined {
    return this.number('metadata', 'generation');
  }

  /** The generation that its status describes, if its status says. */
  get observedGeneration(): number | undefined {
    return this.number('status', 'observedGeneration');
  }

  get resourceVersion(): string | undefined {
    return this.text('metadata', 'resourceVersion');
  }

  get creationTimestamp(): string | undefined {
    return this.text('metadata', 'creationTimestamp');
  }

  get createdAt(): number | undefined {
    return readTime(this.creationTimestamp);
  }

  get isBeingDeleted(): boolean {
    return this.text('metadata', 'deletionTimestamp') !== undefined;
  }

  get spec(): JsonObject | undefined {
    const spec = this.document.get('spec');
    return isObject(spec) ? spec : undefined;
  }

  get labels(): JsonObject {
    return asObject(this.document.get('metadata', 'labels'));
  }

  get annotations(): JsonObject {
    return asObject(this.document.get('metadata', 'annotations'));
  }

  label(key: string): string | undefined {
    return this.text('metadata', 'labels', key);
  }

  annotation(key: string): string | undefined {
    return this.text('metadata', 'annotations', key);
  }

  get conditions(): readonly ObservedCondition[] {
    return (this.knownConditions ??= readConditions(this.document.get('status', 'conditions')));
  }

  condition(type: string): ObservedCondition | undefined {
    return findCondition(this.conditions, type);
  }

  /** Whether the condition of this type is True. */
  holds(type: string): boolean {
    return this.condition(type)?.status === true;
  }

  /** Whether a condition describes the present spec. One that names no generation is taken to. */
  isCurrent({ observedGeneration }: ObservedCondition): boolean {
    return observedGeneration === undefined || observedGeneration === (this.generation ?? observedGeneration);
  }

  /** Crossplane's Ready, unless the resource is being deleted. */
  get isReady(): boolean {
    return this.holds('Ready') && !this.isBeingDeleted;
  }

  /** Whether its controller has acted on the present spec, and without an error. */
  get isSynced(): boolean {
    const synced = this.condition('Synced');
    return synced?.status === true && this.isCurrent(synced);
  }

  /** Whether it has the fields of a provider's managed resource. */
  get isManaged(): boolean {
    return this.has('spec', 'forProvider');
  }

  /** Whether it has the fields that Crossplane keeps in an XR's spec. A desired XR, or a brand new one, may have none. */
  get hasXrFields(): boolean {
    return XR_FIELDS.some((path) => this.has(...path));
  }

  /** False for a kind that never has conditions, such as a ConfigMap. A new managed resource or XR has none yet, but will. */
  get reportsStatus(): boolean {
    return this.conditions.length > 0 || this.isManaged || this.has('spec', 'crossplane');
  }

  /** The size of the parts that a function composes. */
  get composedBytes(): number {
    const paths = [['spec'], ['metadata', 'labels'], ['metadata', 'annotations']];
    return paths.reduce((sum, path) => sum + this.document.bytesAt(...path), 0);
  }

  /** For a path that a user wrote, in an Input. A path that the code knows gets a getter of its own. */
  valueAt(path: FieldPath): Json | undefined {
    return this.document.get(...path);
  }

  private get controller(): JsonObject | undefined {
    const owners = asObjects(this.document.get('metadata', 'ownerReferences'));
    return owners.find(({ controller }) => controller === true);
  }

  protected has(...path: readonly string[]): boolean {
    return this.document.get(...path) !== undefined;
  }

  protected text(...path: readonly string[]): string | undefined {
    return asText(this.document.get(...path));
  }

  protected number(...path: readonly string[]): number | undefined {
    return asNumber(this.document.get(...path));
  }
}

/** The observed composite resource. */
export function xrOf(call: Call): ResourceView {
  return new ResourceView(call.composite);
}
