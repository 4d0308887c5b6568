import type { Next } from './reconcile.ts';

const POLL = 600_000;
const FIRST_BACKOFF = 1000;
const LONGEST_BACKOFF = 60_000;

/** A controller's work queue for one Release: one pass at a time, and wakes during a pass make one more. */
export class Queue {
  #timer?: NodeJS.Timeout;
  #backoff = FIRST_BACKOFF;
  #running = false;
  #woken = false;
  #stopped = false;

  constructor(private readonly pass: () => Promise<Next>) {}

  wake(): void {
    this.#woken = true;
    if (!this.#running) void this.#run();
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  async #run(): Promise<void> {
    this.#running = true;
    while (this.#woken && !this.#stopped) {
      this.#woken = false;
      clearTimeout(this.#timer);
      const next = await this.pass();
      const delay = next === 'backoff' ? this.#backoff : POLL;
      this.#backoff = next === 'backoff' ? Math.min(2 * delay, LONGEST_BACKOFF) : FIRST_BACKOFF;
      if (next !== 'never' && !this.#stopped) this.#timer = setTimeout(() => this.wake(), delay);
    }
    this.#running = false;
  }
}
