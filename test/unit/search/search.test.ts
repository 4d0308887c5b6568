import { spawnSync } from 'node:child_process';

/** Runs `npm run search`, as the same code is several times slower inside Jest. */
function search(flags: string, env: object = {}) {
  const args = ['run', '--silent', 'search', '--', '--workers', '1', ...flags.split(' ')];
  const { status, stdout, stderr } = spawnSync('npm', args, {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  return { status, output: stdout + stderr };
}

test('the search can fail: it finds what the last release loses', () => {
  const only = 'restore-in-any-order,create-cluster-over-chart';
  const { status, output } = search(`--sequences 12 --replays 0 --only ${only}`, { MODEL_RELEASE: '1' });
  // A restore leaves resources that no XR owns, and a chart that was installed by hand is overwritten.
  expect(output).toMatch(/^leaked by a restore/m);
  expect(output).toMatch(/stack \w+ changed HelmRelease .*(a stranger|another chart|no one asked)/);
  expect(status).toBe(1);
});

const SEQUENCES = 200;

test('with the lock taken out, the same sequences lose something', () => {
  const { status, output } = search(`--sequences ${SEQUENCES}`, { WITHOUT_LOCK: '1' });
  expect(output).toMatch(/^(changed|deleted) another's: /m);
  expect(status).toBe(1);
});

test('nothing is changed or deleted unless its owner asked, and every deletion ends', () => {
  const { status, output } = search(`--sequences ${SEQUENCES}`);
  expect(output).toMatch(/^\s*0 of 200 sequences failed/);
  // Sequences that did next to nothing would pass too.
  const [, actions, deletes] = /had ([\d.]+) actions[^]* ([\d.]+) deletes/.exec(output)!.map(Number);
  expect([actions > 4, deletes > 1, status]).toEqual([true, true, 0]);
  // So would a plan that was compared only when there was nothing to delete.
  expect(Number(/(\d+) of its answers had a deletion/.exec(output)![1])).toBeGreaterThan(2);
});

test('with keys and canaries too, a route lets in just the keys that open it', () => {
  const { status, output } = search('--sequences 100 --keys');
  expect(output).toMatch(/^\s*0 of 100 sequences failed/);
  const [, letIn, refused] = /let a key in (\d+) times, and refused one (\d+)/.exec(output)!.map(Number);
  expect([letIn > 5, refused > 5, status]).toEqual([true, true, 0]);
});
