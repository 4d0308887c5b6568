import { cpus, totalmem } from 'node:os';
import { LANES, percentile } from './propagation.ts';
import type { Rest } from './rest.ts';

export interface Result {
  size: number;
  installSeconds: number;
  breakersOpened: number;
  rest: Rest;
  propagation: number[];
}

export const setting = (restSeconds: number, samples: number) => `\
Machine: ${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}.
Each size runs on a new control plane, with the gateway-only Composition and default settings.
The InferenceClusters SHARE ONE workload API server and one Envoy Gateway controller, on this machine;
each has its own GatewayClass, namespace and Gateway. None installs a chart. The kubelet and the load balancer are stand-ins.
After the install, Crossplane core is restarted, which closes its circuit breakers without a five-minute wait.
Rest: ${restSeconds} s. Watches and leases are not counted.
Propagation: ${samples} address changes, up to ${LANES} at a time, from the Gateway's status to the InferenceCluster's.
`;

const inAllAndEach = (value: number, size: number) => `${value.toFixed(0)} (${(value / size).toFixed(1)})`;

const ROWS: Record<string, (result: Result) => string | number> = {
  InferenceClusters: ({ size }) => size,
  'Time to all schedulable, s': ({ installSeconds }) => installSeconds.toFixed(1),
  'XRs whose breaker the install opened': ({ breakersOpened }) => breakersOpened,
  'Propagation p50, s': ({ propagation }) => percentile(propagation, 50).toFixed(2),
  'Propagation p95, s': ({ propagation }) => percentile(propagation, 95).toFixed(2),
  'Propagation max, s': ({ propagation }) => percentile(propagation, 100).toFixed(2),
  'At rest, per minute (per cluster)': () => '',
  '  control plane, requests': ({ rest, size }) => inAllAndEach(rest.control.requests, size),
  '  control plane, writes among them': ({ rest, size }) => inAllAndEach(rest.control.writes, size),
  "  workload, the provider's requests": ({ rest, size }) => inAllAndEach(rest.workload.requests, size),
  '  workload, writes among them': ({ rest, size }) => inAllAndEach(rest.workload.writes, size),
  'At rest, new versions stored': () => '',
  '  of XRs': ({ rest }) => rest.xrChanges,
  '  of Objects, Releases and Usages': ({ rest }) => rest.composedChanges,
  'At rest, CPU in cores': () => '',
  '  the function': ({ rest }) => rest.cores.function.toFixed(3),
  '  Crossplane core': ({ rest }) => rest.cores.core.toFixed(3),
  '  the whole machine': ({ rest }) => rest.cores.machine.toFixed(3),
};

export const table = (results: Result[]): string =>
  Object.entries(ROWS)
    .map(
      ([title, cell]) => title.padEnd(38) + results.map((each) => String(cell(each)).padStart(16)).join(''),
    )
    .map((line) => line.trimEnd())
    .join('\n');

/** The largest fleet against the smallest. */
export function checks(small: Result, large: Result): { passed: boolean; text: string }[] {
  const { xrChanges, xrsWatched, xrsReady } = large.rest;
  const ratio = percentile(large.propagation, 95) / percentile(small.propagation, 95);
  return [
    {
      passed: xrChanges === 0 && xrsReady && xrsWatched === 2 * large.size,
      text: `At ${large.size} clusters no XR changes at rest: ${xrChanges} changes to ${xrsWatched} XRs, ${xrsReady ? 'all' : 'not all'} Ready.`,
    },
    {
      passed: ratio <= 2,
      text: `Propagation p95 at ${large.size} clusters is within twice that at ${small.size}: ${ratio.toFixed(2)} times.`,
    },
  ];
}
