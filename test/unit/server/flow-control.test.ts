import { once } from 'node:events';
import { connect } from 'node:http2';
import { startServer } from '../../../testkit/support/server.ts';
import { FRAMED, HEADERS } from './support.ts';

test('after its first call, a connection may send a full stack without waiting for the server', async () => {
  const server = await startServer();
  const session = connect(`http://${server.address}`);
  try {
    await once(session.request(HEADERS).end(FRAMED).resume(), 'close');
    expect(session.remoteSettings.initialWindowSize).toBeGreaterThan(500_000);
    expect(session.state.remoteWindowSize).toBeGreaterThan(500_000);
  } finally {
    session.close();
    await server.stop();
  }
});
