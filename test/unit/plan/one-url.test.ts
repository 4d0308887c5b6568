// The examples that have a whole fleet are installed on the model, and then planned.
import { apiKey, keyIn, startServing, type World } from '../../../testkit/model/index.ts';
import { formatJson, formatText } from '../../../src/cli/plan/format.ts';
import { readManifests } from '../../../testkit/plane/configuration.ts';
import { liveIn } from '../../../testkit/search/plan.ts';
import { isReady, statesOf } from '../steps/fleet.ts';
import { installed, onClusters, reportOf } from './support.ts';

const URL = 'https://models.example.com/team-a.models/v1';
const NOTHING = { add: 0, change: 0, delete: 0, leave: 0 };

async function install(example: string) {
  const git: any[] = ['xr', 'fleet'].flatMap((file) => readManifests(`examples/${example}/${file}.yaml`));
  const names = git.flatMap(({ spec }) => spec.secrets?.[0].name ?? []);
  const world = await installed(git, (world) => {
    for (const name of names.filter((each) => each !== 'workload')) world.addCluster(name);
  });
  for (const cluster of world.clusters.values())
    if (cluster.get('Namespace team-a')) startServing(cluster, 'llama', 'team-a');
  await world.settle(60);
  const find = (kind: string) => world.store.find(git.find((each) => each.kind === kind));
  return { world, git, find };
}

test.each([
  ['public-front-door', { edge: 'Serving' }, { 'gpu-east': 'Serving', 'gpu-west': 'Serving' }],
  ['two-clouds', { aws: 'Serving', google: 'Serving' }, { aws: 'Serving', google: 'Serving' }],
])(
  '%s ends with one URL and a key, as its first plan says, and then has nothing to do',
  async (example, doors, routed) => {
    const { world, git, find } = await install(example);
    expect([statesOf(find('ModelService')), statesOf(find('ModelRoute'))]).toEqual([doors, routed]);
    expect([isReady(find('ApiKey')), keyIn(world, find('ApiKey'), 'OPENAI_BASE_URL')]).toEqual([true, URL]);

    const first = reportOf({ git });
    const added = [...world.clusters.values()].flatMap((cluster) => cluster.written('create'));
    const routing = /^(add )?(HTTPRoute\w*|Backend\w*|EnvoyExtensionPolicy|ClientTrafficPolicy) /;
    const count = (lines: string[]) => lines.flatMap((line) => routing.exec(line)?.[2] ?? []).sort();
    expect(count(onClusters({ git }))).toEqual(count(added));
    expect(first.xrs.map(({ kind }) => kind).slice(-2)).toEqual(['ModelService', 'ApiKey']);

    const again = reportOf({ git, live: liveIn(world) });
    expect([first, again].flatMap(({ xrs }) => xrs.flatMap(({ warnings }) => warnings))).toEqual([]);
    expect(again.totals).toEqual(NOTHING);
  },
);

describe('with a service and a key installed, a plan', () => {
  let fleet: Awaited<ReturnType<typeof install>>;
  let world: World;
  beforeAll(async () => {
    fleet = await install('public-front-door');
    ({ world } = fleet);
  });

  test('prints no key, neither a new one nor one from a Secret among its files', () => {
    const secret = world.store.find({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: fleet.find('ApiKey').metadata,
    });
    const report = reportOf({ git: [apiKey('batch', {}, 'team-a')], live: [...liveIn(world), secret] });
    const printed = formatText(report) + formatJson(report);
    expect(printed).toMatch(/add +Secret team-a\/batch/);
    expect(printed).not.toMatch(/sk-|c2st/);
  });

  test('shows each HTTPRoute that a revocation changes', () => {
    const changes = onClusters({ live: liveIn(world) }, { delete: ['ApiKey/team-a/web-app'] });
    expect(changes.filter((line) => line === 'change HTTPRoute llama')).toHaveLength(2);
    expect(changes).toContainEqual(expect.stringMatching(/^change HTTPRoute .*\.model-service$/));
  });

  test('calls it an outage if the only front door stops being one', () => {
    const [edge] = fleet.git;
    const git = [{ ...edge, spec: { ...edge.spec, gateway: { ...edge.spec.gateway, frontDoor: false } } }];
    const { outage, xrs } = reportOf({ git, live: liveIn(world) });
    expect([outage, xrs.flatMap(({ urls }) => urls)]).toEqual([true, [{ url: URL, outage: true }]]);
  });

  test('warns of a Secret that really is lost', async () => {
    const copy = world.fork();
    copy.delete({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'web-app', namespace: 'team-a' } });
    await copy.settle(60);
    const warnings = reportOf({ live: liveIn(copy) }).xrs.flatMap((xr) => xr.warnings);
    expect(warnings).toEqual([expect.stringMatching(/^SecretLost/)]);
  });
});
