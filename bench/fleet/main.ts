// npm run bench:fleet -- [--small 5] [--large 50] [--samples 60] [--rest 120]
import { parseArgs } from 'node:util';
import { startPlane } from '../../testkit/plane/index.ts';
import { install } from './fleet.ts';
import { propagate } from './propagation.ts';
import { checks, type Result, setting, table } from './report.ts';
import { atRest, settle } from './rest.ts';

const option = (value: number) => ({ type: 'string', default: String(value) }) as const;
const { values } = parseArgs({
  // An XR at rest runs once a minute, so the rest covers two passes of each.
  options: { small: option(5), large: option(50), samples: option(60), rest: option(120) },
});

function count(name: keyof typeof values): number {
  if (/^[1-9]\d*$/.test(values[name])) return Number(values[name]);
  console.error(`--${name} must be a whole number above 0, not "${values[name]}".`);
  process.exit(2);
}
const [small, large, samples, restSeconds] = [
  count('small'),
  count('large'),
  count('samples'),
  count('rest'),
];

async function measure(size: number): Promise<Result> {
  const progress = (what: string) =>
    console.error(`[${process.uptime().toFixed(0)} s] ${size} clusters: ${what}`);
  const plane = await startPlane({ name: `fleet-${size}` });
  try {
    const names = Array.from({ length: size }, (_, index) => `cluster-${index}`);
    const fleet = { plane, workload: await plane.addWorkload('shared'), names };
    progress('installing');
    const installSeconds = await install(fleet);
    progress('settling');
    const breakersOpened = await settle(fleet);
    progress('resting');
    const rest = await atRest(fleet, restSeconds);
    progress('changing addresses');
    return { size, installSeconds, breakersOpened, rest, propagation: await propagate(fleet, samples) };
  } finally {
    await plane.stop();
  }
}

console.log(setting(restSeconds, samples));
const results = [await measure(small), await measure(large)] as const;
console.log(`${table([...results])}\n`);
for (const { passed, text } of checks(...results)) {
  console.log(`${passed ? 'PASS' : 'FAIL'}  ${text}`);
  if (!passed) process.exitCode = 1;
}
