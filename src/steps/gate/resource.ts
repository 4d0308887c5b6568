// The Input's `resource`: something that an earlier step composed.
import { compileQuery } from '../../cel/query.ts';
import type { Call } from '../../function/call.ts';
import { schemaOf } from '../../function/lookup.ts';
import { observerKey } from '../../function/names.ts';
import type { GatewayVerdict } from '../../gateway/readiness/rules.ts';
import { GATEWAY_OBJECT, sourceOf } from '../../gateway/registry.ts';
import type { Kind } from '../../gateway/kinds/kind.ts';
import { type Parsed, problem } from '../../input/problem.ts';
import { unreadyEarlier } from '../../resources/health.ts';
import { OBJECT } from '../../resources/object.ts';
import { CLUSTER_SCOPED_API_VERSION, ObjectView } from '../../resources/views/object.ts';
import { ResourceView, XR_FIELDS } from '../../resources/views/resource.ts';
import { SchemaView } from '../../resources/views/schema.ts';
import { asObject } from '../../util/json.ts';
import { failed, ok } from '../../util/result.ts';
import { describeKind, KIND_NAMES, type Subject } from './subject.ts';

/** How the message starts while the resource is missing. `plan` looks for it. */
export const NOT_COMPOSED = 'No earlier step has composed';

export function composedSubject(call: Call, key: string): Parsed<Subject> {
  const earlier = call.desired.resources.get(key);
  if (!earlier)
    return ok({ source: GATEWAY_OBJECT, key, desired: undefined, blocked: notComposed(call, key) });

  const wrong = (message: string): Parsed<Subject> => failed([problem(['input', 'resource'], message)]);
  const resource = new ObjectView(earlier.document);
  const source = sourceOf(resource);
  if (!source) return wrong(cannotGate(key, resource));
  const subject = { source, key, desired: asObject(earlier.document.get()) };
  if (source.kind) {
    const why = whyNot(call, key, source.kind, resource);
    return why === undefined ? ok(subject) : wrong(why);
  }

  // It may be an XR. Until it exists and shows that it is one, only its schema can tell.
  if (resource.hasXrFields || ResourceView.observed(call, key)?.hasXrFields) return ok(subject);
  const { apiVersion = '', kind = '' } = resource;
  const schema = schemaOf(call, 'resource', { apiVersion, kind });
  if (schema && XR_FIELDS.every((path) => new SchemaView(schema).lacks(path)))
    return wrong(cannotGate(key, resource));
  return ok(subject);
}

function cannotGate(key: string, resource: ObjectView): string {
  if (resource.kind === OBJECT.kind && !resource.isObject)
    return `${key} is of ${describeKind(resource)}; Gate needs an Object of ${OBJECT.apiVersion} or ${CLUSTER_SCOPED_API_VERSION}`;
  if (resource.isObject && resource.manifest.kind === undefined)
    return `${key} holds no manifest; set its spec.forProvider.manifest in the step that composes it`;
  const what = resource.isObject
    ? `holds ${describeKind(resource.manifest)}`
    : `is of ${describeKind(resource)}`;
  return `${key} ${what}, which Gate cannot read; it takes ${KIND_NAMES}, by themselves or in an Object, and XRs`;
}

/** What is wrong with a resource that is of the right kind. */
function whyNot(call: Call, key: string, kind: Kind, resource: ObjectView): string | undefined {
  const never = kind.whyNever?.((resource.isObject ? resource.manifest : resource).as(kind.View));
  if (never !== undefined) return `the ${kind.kind} of ${key} ${never}; change its type`;
  if (!resource.isObject) return undefined;
  if (call.desired.resources.has(observerKey(key)))
    return `an earlier step composes ${observerKey(key)}; use one Gate for each ${kind.kind}, and none after Stack`;
  const query = compileQuery(resource.celQuery ?? 'true');
  return query.ok
    ? undefined
    : `the celQuery that an earlier step put on ${key} can never pass: ${query.error}`;
}

function notComposed(call: Call, key: string): GatewayVerdict {
  const advice =
    unreadyEarlier(call) ??
    "Check the Input's resource, and that Gate comes after the step that composes it.";
  return { reason: 'WaitingForDependencies', message: `${NOT_COMPOSED} ${key} yet. ${advice}` };
}
