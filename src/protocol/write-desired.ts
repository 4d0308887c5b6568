import { Ready } from '@crossplane-org/function-sdk-typescript';
import type { Plan } from '../function/plan.ts';
import { withField } from '../util/json-edit.ts';
import type { JsonObject } from '../util/json.ts';
import { MAP_ENTRY, RESOURCE, STATE } from './fields.ts';
import { mapOf, otherFields, singular } from './read-message.ts';
import { readStruct } from './read-struct.ts';
import { EMPTY, type Span } from './span.ts';
import { writeStruct } from './write-struct.ts';
import type { Writer } from './writer.ts';

/** What to replace in a Resource message. `undefined` keeps what earlier steps put there. */
interface Change {
  readonly resource: JsonObject | undefined;
  readonly ready: boolean | undefined;
}

/** Writes the content of a State: the earlier steps' bytes, with the plan laid over them. */
export function writeDesired(writer: Writer, earlier: Span, plan: Plan): void {
  passOn(writer, otherFields(earlier, STATE.composite, STATE.resources));

  const resources = mapOf(earlier, STATE.resources, (resource) => resource);
  for (const key of [...new Set([...resources.keys(), ...plan.resources.keys()])].reverse()) {
    const mark = writer.size;
    const before = resources.get(key) ?? EMPTY;
    const change = plan.resources.get(key);
    if (change) writeResource(writer, before, change);
    else writer.raw(before);
    writer.wrap(MAP_ENTRY.value, mark);
    writer.text(MAP_ENTRY.key, key);
    writer.wrap(STATE.resources, mark);
  }

  const mark = writer.size;
  const composite = singular(earlier, STATE.composite);
  writeResource(writer, composite, {
    resource: withStatus(composite, plan),
    // READY_TRUE would overrule composed resources that are not ready, and earlier steps.
    ready: plan.ready ? undefined : false,
  });
  if (writer.size > mark) writer.wrap(STATE.composite, mark);
}

function withStatus(composite: Span, { status }: Plan): JsonObject | undefined {
  if (status.length === 0) return undefined;
  const before = readStruct(singular(composite, RESOURCE.resource));
  const after = status.reduce((object, { path, value }) => withField(object, path, value), before);
  return after === before ? undefined : after;
}

function writeResource(writer: Writer, before: Span, { resource, ready }: Change): void {
  const replaced: number[] = [];
  if (ready !== undefined) {
    writer.integer(RESOURCE.ready, ready ? Ready.READY_TRUE : Ready.READY_FALSE);
    replaced.push(RESOURCE.ready);
  }
  if (resource !== undefined) {
    const mark = writer.size;
    writeStruct(writer, resource);
    writer.wrap(RESOURCE.resource, mark);
    replaced.push(RESOURCE.resource);
  }
  passOn(writer, otherFields(before, ...replaced));
}

function passOn(writer: Writer, fields: readonly Span[]): void {
  for (const field of fields.toReversed()) writer.raw(field);
}
