import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Site } from './site.ts';

export interface Launch {
  command: string[];
  env?: Record<string, string>;
  ready?: () => Promise<boolean>;
  /** Start it again when it exits, as a kubelet would. */
  restart?: boolean;
}

const START_TIMEOUT = 180_000;
/** A plane is short of CPU before it is short of memory, so its Go programs collect garbage less often. */
const LESS_COLLECTING = { GOGC: '400', GOMEMLIMIT: '1500MiB' };

/** A process with a log file, which can be stopped and started again. */
export class Program<Options = void> {
  readonly logFile: string;
  #child?: ChildProcess;
  #restart?: NodeJS.Timeout;
  #closed = false;

  constructor(
    site: Site,
    readonly name: string,
    private readonly launch: (options: Options) => Launch,
  ) {
    this.logFile = join(site.logDir, `${name}.log`);
    site.defer(() => {
      this.#closed = true;
      return this.stop();
    });
  }

  get running(): boolean {
    return this.#child !== undefined;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  log(): string {
    return readFileSync(this.logFile, 'utf8');
  }

  /** Resolves once the program serves. One that is running is stopped first. */
  async start(options: Options): Promise<void> {
    await this.stop();
    if (this.#closed) throw new Error(`Cannot start ${this.name}: the plane has stopped.`);
    const launch = this.launch(options);
    this.#spawn(launch);
    const deadline = Date.now() + START_TIMEOUT;
    while (launch.ready && !(await launch.ready().catch(() => false))) {
      if (!this.running || Date.now() > deadline) {
        throw new Error(`${this.name} did not start. ${this.logFile} ends:\n${this.log().slice(-2000)}`);
      }
      await sleep(200);
    }
  }

  /** A crash by default: an API server takes a minute to drain its watches. */
  async stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    clearTimeout(this.#restart);
    const child = this.#child;
    if (!child) return;
    this.#child = undefined;
    child.kill(signal);
    await once(child, 'exit');
  }

  #spawn(launch: Launch): void {
    const log = openSync(this.logFile, 'a');
    // The death signal covers a jest worker that is killed while the others go on.
    const child = spawn('setpriv', ['--pdeathsig', 'KILL', ...launch.command], {
      env: { PATH: process.env.PATH, ...LESS_COLLECTING, ...launch.env },
      stdio: ['ignore', log, log],
      detached: true,
    });
    closeSync(log);
    this.#child = child;
    child.on('exit', (code, signal) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      if (launch.restart) this.#restart = setTimeout(() => this.#spawn(launch), 2000);
      else process.stderr.write(`${this.name} exited with ${signal ?? code}. See ${this.logFile}\n`);
    });
  }
}

/** `{ a: 1, b: true }` gives `--a=1 --b=true`. */
export const flags = (values: Record<string, string | number | boolean>) =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);
