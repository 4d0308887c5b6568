// The playground runs the tutorial's first steps itself. This runs the rest, and the guides, in the playground's shell. The
// tests go on from each other, and one that fails does not stop those after it.
import { type Block, missingLines, shellBlocks } from '../../testkit/docs/blocks.ts';
import { eventually } from '../../testkit/plane/index.ts';
import { projectFile } from '../../testkit/plane/system/tools.ts';
import { PATIENCE, TEST_TIMEOUT } from './fleet/expect.ts';
import { type Playground, startPlayground } from './playground/playground.ts';

const notRunYet = new Set(shellBlocks().filter(({ mark }) => mark === 'run by: test/e2e/playground.test.ts'));
const ASK = 'examples/tutorial/ask.sh';

let playground: Playground;
beforeAll(async () => void (playground = await startPlayground()), TEST_TIMEOUT);
afterAll(() => playground?.stop());

/** The blocks of a page, or of those of its sections whose heading matches. They then count as run. */
function take(page: string, heading = /./): Block[] {
  const taken = [...notRunYet].filter((each) => each.page === `docs/${page}` && heading.test(each.heading));
  expect(taken).not.toEqual([]);
  for (const block of taken) notRunYet.delete(block);
  return taken;
}

/** Runs blocks, and then reports each one that failed, or that did not print what its page shows. */
async function follow(page: string, heading?: RegExp): Promise<void> {
  const faults = [];
  for (const block of take(page, heading)) {
    const { status, output } = await playground.run(block.code);
    const missing = missingLines(block, output);
    if (status !== 0 || missing.length > 0) faults.push({ heading: block.heading, status, missing, output });
  }
  expect(faults).toEqual([]);
}

/** Each answer's cluster and Deployment, without repeats. */
const serversIn = (answers: string) => [...new Set(answers.match(/gpu-\w+\/vllm(-v2)?(?=-)/g))].sort();

/** Waits until just these answer. No request may fail meanwhile. */
async function untilAnsweredBy(...servers: string[]): Promise<void> {
  const failures: string[] = [];
  async function sample(): Promise<void> {
    const { status, output } = await playground.run(`${ASK} 10`);
    if (status !== 0) failures.push(output);
    expect(serversIn(output)).toEqual(servers);
  }
  await eventually(sample, PATIENCE, `answers from ${servers.join(' and ')}`, 1000);
  expect(failures).toEqual([]);
}

/** Sends requests to the tutorial's URL throughout, and fails if one does. */
async function losesNothing(change: () => Promise<void>): Promise<void> {
  let isOver = false;
  const changing = change().finally(() => (isOver = true));
  const failures: string[] = [];
  async function send(): Promise<void> {
    while (!isOver) {
      const { status, output } = await playground.run(`${ASK} 5`);
      if (status !== 0) failures.push(output);
    }
  }
  await Promise.all([changing, send()]);
  expect(failures).toEqual([]);
}

const step = (name: string, run: () => Promise<void>) => test(name, run, TEST_TIMEOUT);

step("the playground prints what the tutorial's first five steps show", async () => {
  const faults = take('tutorial.md', /^[1-5]\./).flatMap((block) => {
    const [, after] = playground.printed.split(`== ${block.heading}\n\n${block.code}`);
    const [output] = after.split('\n== ');
    return missingLines(block, output).map((missing) => ({ missing, output }));
  });
  expect(faults).toEqual([]);
});

step(
  "one URL and a key lead to both clusters, for OpenAI's client too, and a wrong key does not",
  async () => {
    await untilAnsweredBy('gpu-east/vllm', 'gpu-west/vllm');
    const client = `import OpenAI from '${projectFile('node_modules/openai/index.mjs')}';
    const { data } = await new OpenAI({ maxRetries: 0 }).models.list();
    console.log(data.map(({ id }) => id).join());`;
    expect(await playground.shell(`node --input-type=module <<'END'\n${client}\nEND`)).toBe(
      'Qwen/Qwen2.5-0.5B-Instruct\n',
    );
    expect((await playground.run(`OPENAI_API_KEY=wrong ${ASK}`)).output).toContain('401');
    for (const cluster of ['gpu-east', 'gpu-west']) {
      const ranges = `get services -A -o 'jsonpath={..loadBalancerSourceRanges}'`;
      expect(await playground.shell(`kubectl --kubeconfig ${cluster}.kubeconfig ${ranges}`)).toBe(
        '["198.51.100.7/32","10.0.0.0/8","172.16.0.0/12","192.168.0.0/16","100.64.0.0/10"]',
      );
    }
  },
);

step('losing a model server loses no request', () => follow('tutorial.md', /^6\./));

step("onboarding a tenant gives it no administrator's right, and no other tenant's model", async () => {
  await follow('guides/onboard-a-tenant.md');
  for (const right of [
    'create servingstacks',
    'get secrets -n default',
    'create httproutes --kubeconfig gpu-east.kubeconfig',
  ]) {
    const { output } = await playground.run(
      `kubectl --as alice --as-group team-a -n team-a auth can-i ${right}`,
    );
    expect([right, output]).toEqual([right, 'no\n']);
  }
  const key = `$(kubectl -n team-a get secret web-app -o 'jsonpath={.data.OPENAI_API_KEY}' | base64 -d)`;
  expect((await playground.run(`OPENAI_API_KEY=${key} ${ASK}`)).output).toContain('401');
});

step('rolling a model loses no request', async () => {
  await losesNothing(() => follow('guides/roll-a-model.md'));
  await untilAnsweredBy('gpu-east/vllm-v2', 'gpu-west/vllm-v2');
});

step('draining and upgrading a cluster loses no request', async () => {
  await losesNothing(() => follow('guides/drain-and-upgrade.md'));
  await untilAnsweredBy('gpu-east/vllm-v2', 'gpu-west/vllm-v2');
});

step('requests go on while a cluster is stopped, by the commands that the playground prints', async () => {
  const [, stop, ask, start] = playground.commands;
  await playground.shell(stop);
  try {
    expect(serversIn(await playground.shell(ask))).toEqual(['gpu-east/vllm-v2']);
    expect((await playground.run('kubectl --kubeconfig gpu-west.kubeconfig get nodes')).status).toBe(1);
  } finally {
    await playground.shell(start);
  }
  await untilAnsweredBy('gpu-east/vllm-v2', 'gpu-west/vllm-v2');
});

step('a key and a kubeconfig are rotated', async () => {
  await follow('guides/rotate-credentials.md');
  // So the clean-up can only succeed with the new kubeconfig.
  await playground.shell('kubectl --kubeconfig gpu-west.kubeconfig delete clusterrolebinding admin-1');
});

let cleanUp: Promise<void>;

step('a cluster with its own Envoy Gateway joins', async () => {
  // The clean-up mostly waits, and touches only the other clusters, so it runs meanwhile. The next test reads its outcome.
  cleanUp = follow('tutorial.md', /^Clean up/);
  cleanUp.catch(() => {});
  expect((await playground.run('cloud create')).output).toContain('Usage: cloud');
  await playground.shell('cloud create gpu-north');
  await follow('guides/join-a-cluster.md');
});

step("the tutorial's clean-up leaves no route, load balancer or kubeconfig", async () => {
  await cleanUp;
  for (const cluster of ['gpu-east', 'gpu-west']) {
    const get = (what: string) =>
      playground.shell(`kubectl --kubeconfig ${cluster}.kubeconfig get -A ${what}`);
    expect(await get('gateways,httproutes -o name')).toBe('');
    expect(await get('services')).not.toContain('LoadBalancer');
  }
  expect(await playground.shell('kubectl get secrets -o name')).not.toMatch(/gpu-(east|west)/);
});

test('every block that names this file was run', () => {
  expect([...notRunYet]).toEqual([]);
});
