// The test-only step for the baseline: a pool without its Service, that Service's Usage, and its observers.
import { keyOf } from '../../src/fleet/keys.ts';
import { withPlainTtl, wrapOurFunction } from '../wrapper.ts';

const WATCHING = (['service', 'serversObserver', 'pickerObserver'] as const).map(
  (part) => keyOf(part, '').text,
);

wrapOurFunction(async (request, callOurs) => {
  const response = await callOurs(request);
  const resources = response.desired?.resources ?? {};
  for (const key of Object.keys(resources))
    if (WATCHING.some((prefix) => key.includes(prefix))) delete resources[key];
  return withPlainTtl(response);
});
