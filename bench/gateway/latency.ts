// Sends one request at a time to several targets in turn, so that they all meet the same noise.
import { readdirSync, readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { eventually } from '../../testkit/plane/index.ts';
import { percentile } from '../plane/samples.ts';
import { PATIENCE } from './world.ts';

const [ROUNDS, BATCH, WARM_UP] = [20, 100, 300];

export interface Target {
  url: string;
  apiKey: string;
  model: string;
  /** The process between the client and the server, if there is one. */
  pid?: number;
}

/** Of all its threads. */
const cpuMs = (pid: number) =>
  readdirSync(`/proc/${pid}/task`)
    .map((thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')))
    .reduce((sum, nanoseconds) => sum + nanoseconds / 1e6, 0);

const agent = new Agent({ keepAlive: true });

/** A prompt of 1 KB, which the stand-in answers at once. Returns the milliseconds. */
function ask({ url, apiKey, model }: Target): Promise<number> {
  const body = JSON.stringify({
    model,
    max_tokens: 0,
    messages: [{ role: 'user', content: 'word '.repeat(200) }],
  });
  const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' };
  const start = performance.now();
  return new Promise((resolve, reject) =>
    request(`${url}/chat/completions`, { method: 'POST', headers, agent }, async (response) => {
      const answer = await text(response);
      // An answer with text in it would have waited for tokens.
      if (response.statusCode === 200 && !answer.includes('Hello')) resolve(performance.now() - start);
      else reject(new Error(`${url} answered ${response.statusCode}: ${answer}`));
    })
      .on('error', reject)
      .end(body),
  );
}

/** In milliseconds. `cpu` is for one request. */
export async function measureLatency<Name extends string>(targets: Record<Name, Target>) {
  const all = Object.entries<Target>(targets).map(([name, target]) => ({
    name,
    target,
    times: [] as number[],
    cpu: 0,
  }));
  for (const { target } of all) {
    await eventually(() => ask(target), PATIENCE / 10);
    for (let count = 0; count < WARM_UP; count++) await ask(target);
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const each of all) {
      const { pid } = each.target;
      const before = pid ? cpuMs(pid) : 0;
      for (let count = 0; count < BATCH; count++) each.times.push(await ask(each.target));
      each.cpu += pid ? cpuMs(pid) - before : 0;
    }
  }
  agent.destroy();
  const rows = all.map(({ name, times, cpu }) => [
    name,
    { p50: percentile(times, 50), p99: percentile(times, 99), cpu: cpu / times.length },
  ]);
  return Object.fromEntries(rows) as Record<Name, { p50: number; p99: number; cpu: number }>;
}
