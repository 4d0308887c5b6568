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

test('the search can fail: it finds what the release loses', () => {
  const only = 'refused-delete,delete-pool,stranger,create-pool,rename-component,move-chart';
  const { status, output } = search(`--sequences 120 --only ${only}`, { MODEL_RELEASE: '1' });
  // A refused delete that fires later, someone else's InferencePool, and a chart that is renamed and moved.
  expect(output).toMatch(/deleted unasked: Gateway.*\n(.+\n)+.*a Usage refuses/);
  expect(output).toMatch(/changed InferencePool .* which belongs to a stranger/);
  expect(output).toMatch(/deleted unasked: HelmRelease/);
  expect(status).toBe(1);
});

test('nothing is changed or deleted unless its owner asked, and every deletion ends', () => {
  const { status, output } = search('--sequences 200');
  expect(output).toMatch(/^\s*0 of 200 sequences failed/);
  // Sequences that did next to nothing would pass too.
  const [, actions, deletes] = /had ([\d.]+) actions[^]* ([\d.]+) deletes/.exec(output)!.map(Number);
  expect([actions > 4, deletes > 1, status]).toEqual([true, true, 0]);
  // So would a plan that was compared only when there was nothing to delete.
  expect(Number(/(\d+) of its answers had a deletion/.exec(output)![1])).toBeGreaterThan(2);
});
