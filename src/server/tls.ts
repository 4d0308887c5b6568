import { constants } from 'node:crypto';
import { createServer, type SecureContextOptions, type Server, type TLSSocket } from 'node:tls';
import { followCertificates, loadCertificates, type Certificates } from './certificates.ts';
import { checkClient } from './check-client.ts';
import type { Logger } from './log.ts';
import type { ReportRefusal } from './refusals.ts';

/**
 * A mutual TLS server that calls `accept` with each connection whose client passes `checkClient`. It is not
 * grpc-js's own, because that has no way to check a client's certificate other than OpenSSL's.
 */
export async function createTlsServer(
  directory: string,
  accept: (socket: TLSSocket) => void,
  report: ReportRefusal,
  log: Logger,
): Promise<Server> {
  let certificates = await loadCertificates(directory);
  const server = createServer({
    ...contextOf(certificates),
    ALPNProtocols: ['h2'],
    requestCert: true,
    // The handler below does the rejecting.
    rejectUnauthorized: false,
  });

  server.on('secureConnection', (socket) => {
    const refusal = checkClient(socket, certificates.authorities);
    if (refusal) {
      report(refusal, socket.remoteAddress);
      socket.destroy();
    } else {
      accept(socket);
    }
  });

  server.on('tlsClientError', ({ code }: NodeJS.ErrnoException, socket) => {
    // A client that hangs up, as the kubelet's TCP probe does, was not refused.
    if (code !== 'ECONNRESET') report({ cause: 'handshake', code }, socket.remoteAddress);
    socket.destroy();
  });

  // Connections that are already open keep the certificates that they began with.
  const rotate = (next: Certificates): void => {
    server.setSecureContext(contextOf(next));
    certificates = next;
  };
  void followCertificates(directory, certificates, rotate, log);
  return server;
}

/** Sessions cannot be resumed, so every connection shows its certificate and has it checked afresh. */
function contextOf({ pem }: Certificates): SecureContextOptions {
  return { ...pem, secureOptions: constants.SSL_OP_NO_TICKET };
}
