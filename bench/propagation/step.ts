// The test-only step. It takes the fast path out of our function's answer, and for one baseline the gate too.
import { withPlainTtl, wrapOurFunction } from '../wrapper.ts';

wrapOurFunction(async (request, callOurs) => {
  const { baseline, input } = request.input!;
  const response = await callOurs({ ...request, input });
  const resources = response.desired?.resources ?? {};
  delete resources['gateway-observer'];
  delete resources.gateway?.resource?.spec.watch;
  if (baseline === 'no-gate') delete resources.gateway?.resource?.spec.readiness;
  return withPlainTtl(response);
});
