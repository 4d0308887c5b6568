import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { credentials, status } from '@grpc/grpc-js';
import { createAuthority, mountSecret, type Secret } from '../../../testkit/support/certificates.ts';
import { connect, launch, startServer, type TestServer } from '../../../testkit/support/server.ts';
import { SERVED, STACK } from './support.ts';

const ours = await createAuthority();
const other = await createAuthority();
const REFUSED = { code: status.UNAVAILABLE };

const as = (secret: Secret, ca = secret['ca.crt']) =>
  credentials.createSsl(Buffer.from(ca), Buffer.from(secret['tls.key']), Buffer.from(secret['tls.crt']));

const BROKEN: [string, Partial<Secret>][] = [
  ['tls.key', { ...ours.server, 'tls.key': other.server['tls.key'] }],
  ['tls.crt', { ...ours.server, 'tls.crt': ours.server['tls.crt'].slice(0, 200) }],
  ['ca.crt', { ...ours.server, 'ca.crt': '' }],
  ['ca.crt', { ...ours.server, 'ca.crt': ours.server['ca.crt'] + other.server['ca.crt'].slice(0, 200) }],
  ['tls.crt', {}],
];

let directory: string;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), 'certificates-'));
});
afterEach(() => rmSync(directory, { recursive: true }));

test('there is no start without certificates', async () => {
  const { exited, logs } = launch([]);
  expect(await exited).toBe(2);
  expect(logs[0]?.text).toContain('--tls-certs-dir');
});

test.each(BROKEN)('there is no start with a bad %s (%#)', async (file, secret) => {
  mountSecret(directory, secret);
  const { exited, logs } = launch(['--tls-certs-dir', directory]);
  expect(await exited).toBe(1);
  expect(logs).toMatchObject([{ msg: 'Cannot start', problem: expect.stringContaining(file) }]);
});

describe('with certificates', () => {
  let server: TestServer;
  beforeEach(async () => {
    mountSecret(directory, ours.server);
    server = await startServer([], {
      env: { TLS_SERVER_CERTS_DIR: directory },
      credentials: as(ours.client),
    });
  });
  afterEach(() => server.stop());

  function callWith(channel: ReturnType<typeof as>) {
    const { call, client } = connect(server.address, channel);
    return call(STACK).finally(() => client.close());
  }

  test('only a client of the same CA is served', async () => {
    const ca = ours.client['ca.crt'];
    await expect(callWith(credentials.createSsl(Buffer.from(ca)))).rejects.toMatchObject(REFUSED);
    await expect(callWith(as(other.client, ca))).rejects.toMatchObject(REFUSED);
    await expect(callWith(credentials.createInsecure())).rejects.toMatchObject(REFUSED);
    expect(await callWith(as(ours.client))).toMatchObject(SERVED);
  });

  test('a rotation is picked up, and open connections carry on', async () => {
    await server.call(STACK);
    mountSecret(directory, other.server);
    await server.logged('Loaded new certificates');
    expect(await callWith(as(other.client))).toMatchObject(SERVED);
    await expect(callWith(as(ours.client, other.client['ca.crt']))).rejects.toMatchObject(REFUSED);
    expect(await server.call(STACK)).toMatchObject(SERVED);
  });

  test('a half-written set changes nothing until it is whole', async () => {
    mountSecret(directory, { ...ours.server, 'tls.crt': other.server['tls.crt'] });
    await server.logged('Keeping the previous certificates');
    expect(await callWith(as(ours.client))).toMatchObject(SERVED);
    mountSecret(directory, other.server);
    await server.logged('Loaded new certificates');
    expect(await callWith(as(other.client))).toMatchObject(SERVED);
  });
});
