import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const BLOCK = 100;

/**
 * Reserves a block of ports against other planes, by listening on its first. Blocks lie below the
 * ephemeral range, so that no outgoing connection takes the port of a stopped program.
 */
export async function reservePorts() {
  for (let first = 20_000; first < 32_000; first += BLOCK) {
    const lock = createServer().listen(first, '127.0.0.1').unref();
    try {
      await once(lock, 'listening');
    } catch {
      continue;
    }
    let last = first;
    return {
      next() {
        if (++last >= first + BLOCK) throw new Error(`A plane has only ${BLOCK} ports.`);
        return last;
      },
      release: () => lock.close(),
    };
  }
  throw new Error('No block of ports is free.');
}

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => {
      socket.destroy();
      resolve(true);
    }).on('error', () => resolve(false));
  });
}
