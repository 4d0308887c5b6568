// Which of a model server's paths a route forwards. test/e2e/traffic/paths.ts holds the same against Envoy.
import { answers, released, underTest } from '../../../testkit/model/index.ts';
import { serving, worldForPools } from '../safety/support.ts';
import { servedBy, verdict } from './fleet.ts';

/** Each rule's prefix at the Gateway, and what that becomes at the model server. */
const forwarded = (httpRoute: any) =>
  httpRoute.spec.rules
    .filter(({ backendRefs }: any) => backendRefs)
    .map(
      ({ matches: [match], filters: [filter] }: any) =>
        `${match.path.type} ${match.path.value} ${filter.urlRewrite.path.replacePrefixMatch}`,
    );

test.each([
  [undefined, ['/v1'], '/v1'],
  [['/v1', '/rerank'], ['/v1', '/rerank'], '/v1'],
  [['/'], ['/'], '/v1'],
  [['/v1/chat'], ['/v1/chat'], '/v1'],
  [['/v1/chat', '/v1', '/v1', '/v10'], ['/v1', '/v10'], '/v1'],
  [['/v1', '/'], ['/'], '/v1'],
  [['/v1beta', '/.well-known'], ['/v1beta', '/.well-known'], ''],
])('paths: %j forwards %j, and the URL ends in "%s"', async (paths, rules, ending) => {
  const { on, route } = await servedBy(['a'], { route: { paths } });
  expect(forwarded(on('a').get('HTTPRoute ml/llama'))).toEqual(
    rules.map((path) => `PathPrefix /ml/llama${path} ${path}`),
  );
  expect(route.status.endpoints).toMatchObject([
    { state: 'Serving', url: `http://a.example.com/ml/llama${ending}` },
  ]);
});

test.each([
  'v1',
  '',
  '/v1/',
  '//v1',
  '/..',
  '/v1/../..',
  '/./v1',
  '/%2e%2e',
  '/v1?a',
  '/v1#',
  '/v1;a',
  '/a b',
  '/*',
])('the path "%s" is refused by name, and the route goes on serving as it did', async (path) => {
  const { world, on, route } = await servedBy(['a']);
  const before = on('a').get('HTTPRoute ml/llama').spec;
  world.patch(route, { spec: { paths: ['/v1', path] } });
  await world.settle();
  expect(verdict(route, 'RoutesReady')).toMatch(
    /^InvalidInput: spec.paths\[1\]: must be a path such as \/v1/,
  );
  expect([on('a').get('HTTPRoute ml/llama').spec, answers(on('a'), 'llama')]).toEqual([before, true]);
});

test('an upgrade closes the other paths of an installed route in place, and keeps its URL', async () => {
  const before = worldForPools();
  before.use(released());
  const { world, route } = await serving({}, before);
  const { url } = route.status.endpoints[0];
  expect(forwarded(world.workload.get('HTTPRoute ml/llama'))).toEqual(['PathPrefix /ml/llama/ /']);
  const versions = world.record(route);
  world.use(underTest);
  await world.settle();
  expect(forwarded(world.workload.get('HTTPRoute ml/llama'))).toEqual(['PathPrefix /ml/llama/v1 /v1']);
  for (const { status } of versions) expect(status.endpoints).toMatchObject([{ url, ready: true }]);
  expect(world.workload.written('delete')).toEqual([]);
});
