import { join } from 'node:path';
import { forward } from './forward.js';
import type { Site } from './site.ts';
import { projectFile } from './tools.ts';

/** The prefix of a command that runs in a network namespace of its own, with these relays inside it. */
export function isolatedCommand(relays: (string | number)[][]): string[] {
  const main = projectFile('testkit/plane/system/isolated-main.js');
  return ['unshare', '--net', process.execPath, main, JSON.stringify(relays)];
}

/**
 * Gives a program with fixed ports a network namespace of its own. The function that this returns makes
 * the command prefix, from the ports of the plane that the program is to reach under the same numbers,
 * and any further relays between its own ports and Unix sockets.
 */
export function isolate(site: Site, name: string, serves?: { inside: number; outside: number }) {
  const socket = (port: number) => join(site.stateDir, `${name}-${port}.sock`);
  const relayed = new Set<string | number>();
  const relay = (from: string | number, to: string | number) => {
    if (relayed.has(from)) return;
    relayed.add(from);
    const server = forward(from, to);
    site.defer(() => server.close());
  };

  return (reaches: number[], further: (string | number)[][] = []): string[] => {
    for (const port of reaches) relay(socket(port), port);
    const inner: (string | number)[][] = reaches.map((port) => [port, socket(port)]);
    if (serves) {
      relay(serves.outside, socket(serves.outside));
      inner.push([socket(serves.outside), serves.inside]);
    }
    return isolatedCommand([...inner, ...further]);
  };
}
