import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` neither throws nor returns false or null, and returns its value. Times are in ms. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  timeout = 30_000,
  what = String(check),
  interval = 250,
): Promise<NonNullable<T>> {
  // Made before the first await, so that its stack points at the caller.
  const failure = new Error();
  const deadline = Date.now() + timeout;
  for (;;) {
    let last: string;
    try {
      const value = await check();
      if (value !== false && value !== null) return value as NonNullable<T>;
      last = `It returned ${String(value)}.`;
    } catch (error) {
      last = (error as Error).message;
    }
    if (Date.now() >= deadline) {
      failure.message = `Waited ${timeout / 1000} s for ${what}\n\n${last}`;
      throw failure;
    }
    await sleep(interval);
  }
}

/** Runs `check` again and again for `duration` ms, and fails as soon as it throws or returns false. */
export async function consistently(check: () => unknown, duration: number): Promise<void> {
  for (const deadline = Date.now() + duration; Date.now() < deadline; await sleep(250)) {
    if ((await check()) === false) throw new Error(`No longer holds: ${String(check)}`);
  }
}
