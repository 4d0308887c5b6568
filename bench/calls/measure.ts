import type { Running } from './server.ts';

/** Calls to one server, one at a time, and what they cost. */
export class Series {
  readonly #latencies: number[] = [];
  #cpuMs = 0;
  #warmUpCpuMs = 0;
  #next = 0;

  constructor(
    readonly server: Running,
    readonly requests: Buffer[],
    /** Throws if the answer to the request with this index is wrong. */
    readonly check: (answer: Buffer, index: number) => void,
    readonly callsPerRound: number,
  ) {}

  async round(counts: boolean): Promise<void> {
    const before = this.server.cpuMs();
    for (let call = 0; call < this.callsPerRound; call++) {
      const index = this.#next++ % this.requests.length;
      const started = performance.now();
      const answer = await this.server.call(this.requests[index]!);
      if (counts) this.#latencies.push(performance.now() - started);
      this.check(answer, index);
    }
    if (counts) this.#cpuMs += this.server.cpuMs() - before;
    else this.#warmUpCpuMs += this.server.cpuMs() - before;
  }

  get calls(): number {
    return this.#latencies.length;
  }

  get cpuMsPerCall(): number {
    return this.#cpuMs / this.calls;
  }

  get cpuMsPerWarmUpCall(): number {
    return this.#warmUpCpuMs / (this.#next - this.calls);
  }

  latencyMs(fraction: number): number {
    return quantile(this.#latencies, fraction);
  }
}

/** The series take turns, so that whatever else the machine does falls on all alike. */
export async function interleave(all: Series[], warmUpRounds: number, rounds: number): Promise<void> {
  for (let round = -warmUpRounds; round < rounds; round++)
    for (const series of all) await series.round(round >= 0);
}

export function quantile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * fraction) - 1]!;
}

/** Runs a full check on the first answer to each request, and holds later ones to the same bytes. */
export function checkingOnce(check: (answer: Buffer, index: number) => void) {
  const known = new Map<number, Buffer>();
  return (answer: Buffer, index: number): void => {
    if (known.get(index)?.equals(answer)) return;
    check(answer, index);
    known.set(index, answer);
  };
}
