/** Envoy Gateway's /readyz passes for a second or two at start-up, even if it will never be ready. */
const PASSES_TO_BE_READY = 5;
const MISSES_AT_START_UP = 60;
/** When it loses its lease, Envoy Gateway stops answering but does not exit. Only a restart brings it back. */
const MISSES_LATER = 3;

/** The kubelet's readiness and liveness probes of one container. Call `run` about once a second. */
export class Probes {
  #passes = 0;
  #missesLeft = MISSES_AT_START_UP;

  constructor(private readonly port: number) {}

  get ready(): boolean {
    return this.#passes >= PASSES_TO_BE_READY;
  }

  /** Any answer counts, also one that says it is not ready. */
  get alive(): boolean {
    return this.#missesLeft > 0;
  }

  async run(): Promise<void> {
    const answer = await fetch(`http://127.0.0.1:${this.port}/readyz`, {
      signal: AbortSignal.timeout(10_000),
    })
      .then((response) => response.text())
      .catch(() => undefined);
    this.#passes = answer === 'ok' ? this.#passes + 1 : 0;
    this.#missesLeft = answer === undefined ? this.#missesLeft - 1 : MISSES_LATER;
  }
}
