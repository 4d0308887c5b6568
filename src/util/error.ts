/** For errors that no request had a part in, as a message may quote what it failed on. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
