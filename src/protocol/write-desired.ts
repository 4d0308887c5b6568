import { Ready } from '@crossplane-org/function-sdk-typescript';
import type { Desired, Plan } from '../function/plan.ts';
import { withField } from '../util/json-edit.ts';
import { asObject, type JsonObject } from '../util/json.ts';
import { RESOURCE, RESPONSE, STATE } from './fields.ts';
import type { Message } from './message.ts';
import type { Writer } from './writer.ts';

/** Writes the response's desired State: what earlier steps want, with the plan laid over it. */
export function writeDesired(writer: Writer, earlier: Message, plan: Plan): void {
  writer.open(RESPONSE.desired);
  const composite = earlier.message(STATE.composite);
  // We never write READY_TRUE for the XR. That would overrule composed resources that are not ready.
  const change = { resource: withStatus(composite, plan), ready: plan.ready ? undefined : false };
  if (change.resource || !plan.ready || earlier.bytes(STATE.composite)) {
    writeResource(writer.open(STATE.composite), composite, change);
    writer.close();
  }

  const resources = earlier.map(STATE.resources, (resource) => resource);
  for (const key of new Set([...resources.keys(), ...plan.resources.keys()])) {
    writeResource(writer.openEntry(STATE.resources, key), resources.get(key), plan.resources.get(key) ?? {});
    writer.closeEntry();
  }
  writer.raw(earlier.fieldsExcept(STATE.composite, STATE.resources)).close();
}

/** The desired XR with the plan's status fields, or `undefined` if they change nothing. */
function withStatus(composite: Message, { status }: Plan): JsonObject | undefined {
  if (status.length === 0) return undefined;
  const before = asObject(composite.document(RESOURCE.resource).get());
  const after = status.reduce((object, { path, value }) => withField(object, path, value), before);
  return after === before ? undefined : after;
}

/** Writes the content of a Resource message. What `change` leaves out stays as earlier steps left it. */
function writeResource(writer: Writer, earlier: Message | undefined, change: Partial<Desired>): void {
  const replaced: number[] = [];
  if (change.resource) {
    writer.struct(RESOURCE.resource, change.resource);
    replaced.push(RESOURCE.resource);
  }
  if (change.ready !== undefined) {
    writer.integer(RESOURCE.ready, change.ready ? Ready.READY_TRUE : Ready.READY_FALSE);
    replaced.push(RESOURCE.ready);
  }
  if (earlier) writer.raw(earlier.fieldsExcept(...replaced));
}
