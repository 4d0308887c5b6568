import { type Document, within } from '../../util/document.ts';
import type { FieldPath } from '../../util/field-path.ts';

/** The OpenAPI schema of a kind, or of one of its fields. */
export class SchemaView {
  readonly #document: Document;

  constructor(document: Document) {
    this.#document = document;
  }

  /** Whether the API server would refuse this field, or drop it. An empty schema refuses nothing. */
  lacks([field, ...rest]: FieldPath): boolean {
    const schema = this.#document;
    if (field === undefined || schema.get('type') === undefined) return false;
    for (const path of [['properties', field], ['additionalProperties']])
      if (schema.get(...path) !== undefined) return new SchemaView(within(schema, path)).lacks(rest);
    return schema.get('x-kubernetes-preserve-unknown-fields') !== true;
  }
}
