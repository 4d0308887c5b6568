// What a front door adds to a request, beside LiteLLM, and what a cluster's fault costs. See docs/performance.md.
import { progress } from '../plane/samples.ts';
import { crowd, KEYS, LAST_MODEL, ROUTES } from './crowd.ts';
import { measureFailover } from './failover.ts';
import { measureLatency, type Target } from './latency.ts';
import { startLiteLlm } from './litellm.ts';
import { MODEL, startWorld, type Tenant } from './world.ts';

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

const world = await startWorld();
const { plane, east, west } = world;
try {
  const [one, many, both] = await Promise.all([
    world.addTenant('one', [east]),
    world.addTenant('many', [west], [MODEL, LAST_MODEL]),
    world.addTenant('both', [east, west]),
  ]);
  const failover = await measureFailover(both);
  console.table(failover);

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
  const round = (value: number) => Number(value.toFixed(3));
  console.table(
    Object.entries(results).map(([path, { p50, p99, cpu }]) => ({
      path,
      'p50 ms': round(p50),
      'added ms': round(p50 - results.direct.p50),
      'p99 ms': round(p99),
      'CPU ms': round(cpu),
    })),
  );

  const checks = [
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
    {
      what: 'failed requests',
      value: Object.values(failover).reduce((sum, { failed }) => sum + failed, 0),
      atMost: 0,
    },
  ].map((check) => ({ ...check, met: check.value <= check.atMost, value: round(check.value) }));
  console.table(checks);
  if (checks.some(({ met }) => !met)) process.exitCode = 1;
} finally {
  await plane.stop();
}
