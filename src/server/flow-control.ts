// HTTP/2 starts with a window of 64 KB, and grpc-js has no option that widens a server's. A request of 250 KB
// would then take several round trips, and wake the process for each.
import type { Http2Session } from 'node:http2';
import { LIMITS } from '../util/limits.ts';

const CALL_WINDOW_BYTES = 1024 * 1024;

/** The stream is a private field of grpc-js. Without it, requests only come more slowly. */
export interface OnConnection {
  readonly call?: { readonly stream?: { readonly session?: Http2Session } };
}

const widened = new WeakSet<Http2Session>();

/** Lets the client of this call send its later requests in one go. */
export function widenWindow({ call }: OnConnection): void {
  const session = call?.stream?.session;
  if (!session || session.destroyed || widened.has(session)) return;
  widened.add(session);
  session.settings({ initialWindowSize: CALL_WINDOW_BYTES });
  session.setLocalWindowSize(CALL_WINDOW_BYTES * LIMITS.openCalls);
}
