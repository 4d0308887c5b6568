/** A broken promise. Findings of one kind are reported once. */
export class Finding extends Error {
  constructor(
    readonly kind: string,
    message: string,
  ) {
    super(message);
  }
}
