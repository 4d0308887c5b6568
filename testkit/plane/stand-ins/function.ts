// For a script that `plane.startFunction` runs.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  FunctionRunnerServiceService,
  type RunFunctionRequest,
  RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { type handleUnaryCall, Server, ServerCredentials } from '@grpc/grpc-js';

/** Serves a function over mutual TLS, at the address and with the certificates that the script's arguments name. */
export function serveFunction(answer: (request: RunFunctionRequest) => object): void {
  const runFunction: handleUnaryCall<RunFunctionRequest, RunFunctionResponse> = ({ request }, reply) =>
    reply(null, RunFunctionResponse.fromPartial(answer(request)));

  const [address, , serverDir, clientDir] = process.argv.slice(2);
  const [key, cert] = ['tls.key', 'tls.crt'].map((file) => readFileSync(join(serverDir, file)));
  // OpenSSL takes Crossplane's certificates for self-signed, so the client's own is the one to trust.
  const trusted = readFileSync(join(clientDir, 'tls.crt'));
  const server = new Server();
  server.addService(FunctionRunnerServiceService, { runFunction });
  const mutualTls = ServerCredentials.createSsl(trusted, [{ private_key: key, cert_chain: cert }], true);
  server.bindAsync(address, mutualTls, (error) => {
    if (error) throw error;
  });
}
