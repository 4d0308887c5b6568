import type { Socket } from 'node:net';
import { ServerCredentials, type Server } from '@grpc/grpc-js';

/** Hands connections to the gRPC server, and keeps track of them so that a shutdown can wait for them. */
export class Connections {
  private readonly injector;
  private readonly open = new Set<Socket>();
  private draining = false;

  constructor(private readonly grpc: Server) {
    // Any TLS is already set up by the time that a connection gets here.
    this.injector = grpc.createConnectionInjector(ServerCredentials.createInsecure());
  }

  readonly accept = (socket: Socket): void => {
    // A handshake that began before the shutdown may finish during it.
    if (this.draining) {
      socket.destroy();
      return;
    }
    this.open.add(socket);
    socket.on('close', () => this.open.delete(socket));
    // An error closes the connection and gRPC cancels its calls. With no listener, it would end the process.
    socket.on('error', () => undefined);
    this.injector.injectConnection(socket);
  };

  /** Tells each client to start no more calls. Resolves once their open calls have finished. */
  async drain(): Promise<void> {
    this.draining = true;
    const closed = [...this.open].map((socket) => new Promise((resolve) => socket.on('close', resolve)));
    // On Node 24, grpc-js calls back without waiting for injected connections, so we wait for the sockets.
    this.grpc.tryShutdown(() => undefined);
    await Promise.all(closed);
  }
}
