// What a front door adds to a request, beside LiteLLM, and what a cluster's fault costs. See docs/performance.md.
import { progress } from '../plane/samples.ts';
import { crowd, KEYS, LAST_MODEL, ROUTES } from './crowd.ts';
import { measureFailover } from './failover.ts';
import { measureLatency, type Target } from './latency.ts';
import { startLiteLlm } from './litellm.ts';
import { MODEL, startWorld, type Tenant, type World } from './world.ts';

/** Envoy Gateway has the proxy listen here for a listener on port 80. */
const PROXY_PORT = 10_080;

/** As for LiteLLM, the client connects to the process itself. The second hop goes through the stand-in load balancer. */
function throughDoor({ url, sites: [site] }: Tenant, apiKey: string, model: string): Target {
  const { pathname } = new URL(url);
  return {
    url: `http://${site.proxy.status.podIP}:${PROXY_PORT}${pathname}`,
    apiKey,
    model,
    pid: site.proxyPid(),
  };
}

interface Check {
  what: string;
  value: number;
  atMost: number;
}

const round = (value: number) => Number(value.toFixed(3));

async function failover({ addTenant, east, west }: World): Promise<Check[]> {
  const rows = await measureFailover(await addTenant('both', [east, west]));
  console.table(rows);
  const value = Object.values(rows).reduce((sum, { failed }) => sum + failed, 0);
  return [{ what: 'failed requests', value, atMost: 0 }];
}

/** It stops Crossplane, so it comes last. */
async function latency(world: World): Promise<Check[]> {
  const { plane, east, west, addTenant } = world;
  const [one, many] = await Promise.all([
    addTenant('one', [east]),
    addTenant('many', [west], [MODEL, LAST_MODEL]),
  ]);
  progress(`Adding ${ROUTES} routes and ${KEYS} keys`);
  const lastKey = await crowd(world, many);
  progress('Starting LiteLLM');
  await Promise.all([plane.core.stop(), plane.provider.stop()]);
  const liteLlm = await startLiteLlm(plane.site, one.serverUrl);
  const results = await measureLatency({
    direct: { url: one.serverUrl, apiKey: 'unused', model: MODEL },
    service: throughDoor(one, one.apiKey, MODEL),
    crowdedService: throughDoor(many, lastKey, LAST_MODEL),
    liteLlm: { ...liteLlm, model: MODEL },
  });
  const added = (name: keyof typeof results) => results[name].p50 - results.direct.p50;
  console.table(
    Object.entries(results).map(([path, { p50, p99, cpu }]) => ({
      path,
      'p50 ms': round(p50),
      'added ms': round(p50 - results.direct.p50),
      'p99 ms': round(p99),
      'CPU ms': round(cpu),
    })),
  );

  return [
    {
      what: "added latency, as a share of LiteLLM's",
      value: added('service') / added('liteLlm'),
      atMost: 1 / 8,
    },
    { what: "CPU, as a share of LiteLLM's", value: results.service.cpu / results.liteLlm.cpu, atMost: 1 / 8 },
    {
      what: 'added latency when crowded, against one route and key',
      value: added('crowdedService') / added('service'),
      atMost: 2,
    },
  ];
}

const [only] = process.argv.slice(2);
const parts = [failover, latency].filter(({ name }) => only === undefined || name === only);
if (parts.length === 0) throw new Error('Usage: npm run bench:gateway -- [failover | latency]');

const world = await startWorld();
try {
  const checks: Check[] = [];
  for (const part of parts) checks.push(...(await part(world)));
  console.table(
    checks.map((check) => ({ ...check, value: round(check.value), met: check.value <= check.atMost })),
  );
  if (!checks.every(({ value, atMost }) => value <= atMost)) process.exitCode = 1;
} finally {
  await world.plane.stop();
}
