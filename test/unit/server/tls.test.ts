import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect as connectHttp2 } from 'node:http2';
import { connect as connectTcp } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect as connectTls, type ConnectionOptions } from 'node:tls';
import { credentials, status } from '@grpc/grpc-js';
import { Extension } from '@peculiar/x509';
import {
  createAuthority,
  createCA,
  createLeaf,
  mountSecret,
  secretOf,
  type Identity,
  type Options,
  type Secret,
} from '../../../testkit/support/certificates.ts';
import { connect, launch, startServer, type TestServer } from '../../../testkit/support/server.ts';
import { beginCall, FRAMED, HEADERS, SERVED, STACK } from './support.ts';

const EXPIRED: Options = { hours: [-2, -1] };
const EARLY: Options = { hours: [1, 2] };
const ORDINARY: Options = { subject: 'CN=client' };
const UNKNOWN_CRITICAL: Options = { extensions: [new Extension('2.999.1', true, new Uint8Array([5, 0]))] };
const REFUSED = { code: status.UNAVAILABLE };

const [ours, other, expiredCA, earlyCA, root, otherRoot] = await Promise.all([
  createAuthority(),
  createAuthority(),
  createCA(EXPIRED),
  createCA(EARLY),
  createCA({ subject: 'CN=root' }),
  createCA({ subject: 'CN=root' }),
]);

const clientOf = async (ca: Identity, options?: Options) =>
  secretOf(await createLeaf(ca, 'clientAuth', options));

/** Node refuses a server's certificate of Crossplane's shape too, so these clients do not check it. */
function as(secret?: Secret) {
  const [key, cert] = secret ? [Buffer.from(secret['tls.key']), Buffer.from(secret['tls.crt'])] : [];
  return credentials.createSsl(null, key, cert, { rejectUnauthorized: false });
}

function tlsOptions(secret?: Secret): ConnectionOptions {
  const identity = { key: secret?.['tls.key'], cert: secret?.['tls.crt'] };
  return { ...identity, rejectUnauthorized: false, ALPNProtocols: ['h2'] };
}

let directory: string;
let server: TestServer;

function newDirectory(): void {
  directory = mkdtempSync(join(tmpdir(), 'certificates-'));
}

async function start(secret: Secret): Promise<void> {
  newDirectory();
  mountSecret(directory, secret);
  server = await startServer([], { env: { TLS_SERVER_CERTS_DIR: directory }, credentials: as(ours.client) });
}

async function stop(): Promise<void> {
  await server.stop();
  rmSync(directory, { recursive: true });
}

function callWith(channel: ReturnType<typeof as>) {
  const { call, client } = connect(server.address, channel);
  return call(STACK).finally(() => client.close());
}

/** Makes a call on a new connection, and tells what the client saw of TLS. */
async function callOverTls(options: ConnectionOptions) {
  const socket = connectTls(port(), '127.0.0.1', options);
  const seen = { served: false, resumed: false, serverCertificate: '', session: options.session };
  socket.on('session', (session) => (seen.session = session));
  // Under TLS 1.2, a refusal can reach the client before the end of the handshake does.
  if (!(await once(socket, 'secureConnect').catch(() => false))) return seen;
  seen.resumed = socket.isSessionReused();
  seen.serverCertificate = socket.getPeerCertificate().fingerprint256;
  const session = connectHttp2(`https://${server.address}`, { createConnection: () => socket });
  session.on('error', () => undefined);
  const stream = session.request(HEADERS).on('error', () => undefined);
  stream.on('trailers', (trailers) => (seen.served = trailers['grpc-status'] === '0'));
  await new Promise((resolve) => stream.end(FRAMED).resume().on('close', resolve));
  session.destroy();
  return seen;
}

const port = () => Number(server.address.split(':')[1]);
const refusalLines = () => server.logs.filter((line) => line.msg === 'Refused a connection');

/** Adds up the series of a metric whose labels hold `label`. */
async function count(metric: string, label = ''): Promise<number> {
  const text = await (await fetch(`http://${server.metricsAddress}/metrics`)).text();
  return text
    .split('\n')
    .filter((line) => line.startsWith(`function_serving_stack_${metric}{`) && line.includes(label))
    .reduce((sum, line) => sum + Number(line.split(' ')[1]), 0);
}

describe('there is no start', () => {
  beforeEach(newDirectory);
  afterEach(() => rmSync(directory, { recursive: true }));

  test('without certificates', async () => {
    const { exited, logs } = launch([]);
    expect(await exited).toBe(2);
    expect(logs[0]?.text).toContain('--tls-certs-dir');
  });

  test.each<[string, Partial<Secret>]>([
    ['tls.key', { ...ours.server, 'tls.key': other.server['tls.key'] }],
    ['tls.crt', { ...ours.server, 'tls.crt': ours.server['tls.crt'].slice(0, 200) }],
    ['ca.crt', { ...ours.server, 'ca.crt': '' }],
    ['ca.crt', { ...ours.server, 'ca.crt': ours.server['ca.crt'] + other.server['ca.crt'].slice(0, 200) }],
    ['tls.crt', {}],
  ])('with a bad %s (%#)', async (file, secret) => {
    mountSecret(directory, secret);
    const { exited, logs } = launch(['--tls-certs-dir', directory]);
    expect(await exited).toBe(1);
    expect(logs).toMatchObject([{ msg: 'Cannot start', problem: expect.stringContaining(file) }]);
  });
});

describe('with a bundle of CAs, three of which have one subject', () => {
  const bundle = [expiredCA, earlyCA, ours.ca, root].map((ca) => ca.root).join('');
  beforeAll(() => start({ ...ours.server, 'ca.crt': bundle }));
  afterAll(stop);

  test.each<[string, () => Promise<Secret>]>([
    ["Crossplane's certificate", async () => ours.client],
    ["an ordinary certificate from Crossplane's CA", () => clientOf(ours.ca, ORDINARY)],
    ['an ordinary certificate', () => clientOf(root, ORDINARY)],
    ['an intermediate CA', async () => clientOf(await createCA({ subject: 'CN=middle' }, root), ORDINARY)],
  ])('a client with %s is served', async (_, secret) => {
    expect(await callWith(as(await secret()))).toMatchObject(SERVED);
  });

  test.each<[string, string, () => Promise<Secret | undefined>]>([
    ['no certificate', 'no_certificate', async () => undefined],
    ['a certificate from another Crossplane', 'untrusted', async () => other.client],
    ['an expired certificate', 'expired', () => clientOf(ours.ca, EXPIRED)],
    ['a certificate that is not valid yet', 'not_yet_valid', () => clientOf(ours.ca, EARLY)],
    ["a server's certificate", 'wrong_usage', async () => ours.server],
    ['a certificate from an expired CA', 'expired', () => clientOf(expiredCA)],
    ['a certificate from a CA that is not valid yet', 'not_yet_valid', () => clientOf(earlyCA)],
    ['an unknown critical extension', 'untrusted', () => clientOf(ours.ca, UNKNOWN_CRITICAL)],
    [
      'a certificate that another client signed',
      'untrusted',
      async () => clientOf(await createLeaf(ours.ca, 'clientAuth')),
    ],
    ['an ordinary certificate from another CA', 'untrusted', () => clientOf(otherRoot, ORDINARY)],
    ['an ordinary, expired certificate', 'expired', () => clientOf(root, { ...ORDINARY, ...EXPIRED })],
    [
      "an ordinary server's certificate",
      'wrong_usage',
      async () => secretOf(await createLeaf(root, 'serverAuth', ORDINARY)),
    ],
    [
      'an expired intermediate CA',
      'expired',
      async () => clientOf(await createCA({ subject: 'CN=middle', ...EXPIRED }, root), ORDINARY),
    ],
  ])('a client with %s is refused as %s, and its call is not read', async (_, cause, secret) => {
    const refused = () => count('refused_connections_total', `cause="${cause}"`);
    const [refusals, calls] = [await refused(), await count('calls_total')];
    expect(await callOverTls(tlsOptions(await secret()))).toMatchObject({ served: false });
    expect(await refused()).toBe(refusals + 1);
    expect(await count('calls_total')).toBe(calls);
    expect(refusalLines()).toContainEqual(expect.objectContaining({ cause, peer: '127.0.0.1' }));
  });

  test.each(['TLSv1.2', 'TLSv1.3'] as const)('no %s session is resumed', async (maxVersion) => {
    const first = await callOverTls({ ...tlsOptions(ours.client), maxVersion });
    expect(first.served).toBe(true);
    const anonymous = await callOverTls({ ...tlsOptions(), maxVersion });
    for (const { session } of [first, anonymous]) {
      const again = await callOverTls({ ...tlsOptions(), maxVersion, session });
      expect(again).toMatchObject({ resumed: false, served: false });
    }
  });
});

describe("with Crossplane's certificates", () => {
  beforeEach(() => start(ours.server));
  afterEach(stop);

  test('every refusal is counted, and each cause is logged once', async () => {
    for (let attempt = 0; attempt < 10; attempt++) await callOverTls(tlsOptions());
    expect(await count('refused_connections_total')).toBe(10);
    await expect(callWith(credentials.createInsecure())).rejects.toMatchObject(REFUSED);
    await server.stop();
    expect(refusalLines().map((line) => line.cause)).toEqual(['no_certificate', 'handshake']);
  });

  test("the kubelet's TCP probe is no refusal", async () => {
    for (const hangUp of ['end', 'resetAndDestroy'] as const) {
      const probe = connectTcp(port(), '127.0.0.1');
      await once(probe, 'connect');
      await once(probe[hangUp](), 'close');
    }
    expect(await server.call(STACK)).toMatchObject(SERVED);
    expect(await count('refused_connections_total')).toBe(0);
    expect(refusalLines()).toEqual([]);
  });

  test('a rotation is picked up, and open connections carry on', async () => {
    await server.call(STACK);
    mountSecret(directory, other.server);
    await server.logged('Loaded new certificates');
    const { session, ...seen } = await callOverTls(tlsOptions(other.client));
    const { fingerprint256 } = new X509Certificate(other.server['tls.crt']);
    expect(seen).toMatchObject({ served: true, serverCertificate: fingerprint256 });
    expect(await callOverTls({ ...tlsOptions(), session })).toMatchObject({ resumed: false });
    await expect(callWith(as(ours.client))).rejects.toMatchObject(REFUSED);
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

  test('SIGTERM lets an open call finish, and does not wait for a connection with no handshake', async () => {
    const silent = connectTcp(port(), '127.0.0.1').on('error', () => undefined);
    const open = await beginCall(server.address, tlsOptions(ours.client));
    server.child.kill('SIGTERM');
    await server.logged('Draining');
    await expect(callWith(as(ours.client))).rejects.toMatchObject(REFUSED);
    open.stream.end(open.lastByte);
    expect(await open.closed).toBe('0');
    expect(await server.exited).toBe(0);
    expect(server.logs.at(-1)).toMatchObject({ msg: 'Stopped' });
    silent.destroy();
  });
});
