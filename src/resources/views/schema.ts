import { type Document, within } from '../../util/document.ts';

/** A number stands for any item of a list. */
export type SchemaPath = readonly (string | number)[];

/** The OpenAPI schema of a kind, or of one of its fields. */
export class SchemaView {
  readonly #document: Document;

  constructor(document: Document) {
    this.#document = document;
  }

  /** Whether the API server would refuse this field, or drop it. An empty schema refuses nothing. */
  lacks([field, ...rest]: SchemaPath): boolean {
    const schema = this.#document;
    if (field === undefined || schema.get('type') === undefined) return false;
    if (typeof field === 'number') return new SchemaView(within(schema, ['items'])).lacks(rest);
    for (const path of [['properties', field], ['additionalProperties']])
      if (schema.get(...path) !== undefined) return new SchemaView(within(schema, path)).lacks(rest);
    return schema.get('x-kubernetes-preserve-unknown-fields') !== true;
  }
}
