import { once } from 'node:events';
import type { Server } from 'node:net';
import type { Address } from './options.ts';

/** Resolves to the bound address as HOST:PORT, which tells the port if `address` asked for any free one. */
export async function listen(server: Server, address: Address): Promise<string> {
  await once(server.listen(address), 'listening');
  const bound = server.address();
  if (bound === null || typeof bound === 'string') throw new Error('The server has no TCP address.');
  return bound.family === 'IPv6' ? `[${bound.address}]:${bound.port}` : `${bound.address}:${bound.port}`;
}
