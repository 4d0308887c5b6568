import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parseCommand } from '../../../src/cli/flags.ts';
import { MAIN } from '../../../testkit/support/server.ts';

const env = { TLS_SERVER_CERTS_DIR: '/tls/server' };

test('the defaults are those that Crossplane deploys a function with', () => {
  expect(parseCommand([], env)).toEqual({
    ok: true,
    value: {
      name: 'serve',
      options: {
        address: { host: undefined, port: 9443 },
        metricsAddress: { host: undefined, port: 8080 },
        transport: { certsDir: '/tls/server' },
        maxRequestBytes: 16 * 1024 * 1024,
        shutdownSeconds: 20,
        debug: false,
      },
    },
  });
});

test.each([
  [['--tls-certs-dir', '/mine'], { transport: { certsDir: '/mine' } }],
  [['--tls-certs-dir', '/mine', '--insecure'], { transport: 'insecure' }],
  [['--address=[::1]:1'], { address: { host: '::1', port: 1 } }],
  [['--metrics-address='], { metricsAddress: undefined }],
  [['-d'], { debug: true }],
])('%j sets %j', (args, options) => {
  expect(parseCommand(args, env)).toMatchObject({ value: { options } });
});

test.each([
  ['--address', '9443'],
  ['--address', ':65536'],
  ['--metrics-address', '::1:80'],
  ['--max-recv-message-size', '4194304'],
  ['--shutdown-timeout', '5s'],
  ['--adress', ':1'],
])('%s %s is refused by name', (flag, value) => {
  expect(parseCommand([flag, value], env)).toEqual({ ok: false, error: expect.stringContaining(flag) });
});

test('explain gets its own arguments', () => {
  expect(parseCommand(['explain', '--help'], {})).toEqual({
    ok: true,
    value: { name: 'explain', args: ['--help'] },
  });
});

test('the bundle is executable, and prints its version and help', () => {
  const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));
  expect(execFileSync(MAIN, ['--version'], { encoding: 'utf8' })).toBe(`${version}\n`);
  expect(execFileSync(MAIN, ['--help'], { encoding: 'utf8' })).toContain('--tls-certs-dir');
});
