import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';

function endpoint(at) {
  if (typeof at === 'string') return { path: at };
  return typeof at === 'number' ? { host: '127.0.0.1', port: at } : at;
}

/**
 * Relays connections. Each end is a loopback port, a `{ host, port }`, or the path of a Unix socket, which,
 * being a file, crosses network namespaces.
 */
export function forward(from, to) {
  if (typeof from === 'string') rmSync(from, { force: true });
  return createServer({ noDelay: true }, (near) => {
    const far = connect({ ...endpoint(to), noDelay: true });
    near.on('error', () => far.destroy()).pipe(far);
    far.on('error', () => near.destroy()).pipe(near);
  }).listen(endpoint(from));
}
