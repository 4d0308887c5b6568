// A server that calls our function and edits its answer, to make a baseline. One might expect a later step to do that,
// but the smallest TTL of a pipeline wins, so no later step could undo ours. The plane's startFunction runs such a script.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  FunctionRunnerServiceService,
  type RunFunctionRequest,
  type RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { Client, credentials, type handleUnaryCall, Server, ServerCredentials } from '@grpc/grpc-js';

type Run = (request: RunFunctionRequest) => Promise<RunFunctionResponse>;

/** With the SDKs' default TTL, which a function with no fast path would return. */
export function withPlainTtl(response: RunFunctionResponse): RunFunctionResponse {
  return { ...response, meta: { tag: response.meta?.tag ?? '', ttl: { seconds: 60, nanos: 0 } } };
}

export function wrapOurFunction(
  answer: (request: RunFunctionRequest, callOurs: Run) => Promise<RunFunctionResponse>,
): void {
  const [address, ours, ...folders] = process.argv.slice(2);
  // OpenSSL takes Crossplane's certificates for self-signed, so each side trusts the other's own.
  const [[key, cert], [clientKey, clientCert]] = folders.map((folder) =>
    ['tls.key', 'tls.crt'].map((file) => readFileSync(join(folder, file))),
  );
  // TLS takes no IP address as a server's name.
  const client = new Client(ours, credentials.createSsl(cert, clientKey, clientCert), {
    'grpc.ssl_target_name_override': 'localhost',
  });
  const { path, requestSerialize, responseDeserialize } = FunctionRunnerServiceService.runFunction;
  const callOurs: Run = (request) =>
    new Promise((resolve, reject) =>
      client.makeUnaryRequest(path, requestSerialize, responseDeserialize, request, (error, response) =>
        error ? reject(error) : resolve(response!),
      ),
    );
  const runFunction: handleUnaryCall<RunFunctionRequest, RunFunctionResponse> = ({ request }, reply) =>
    void answer(request, callOurs).then((response) => reply(null, response), reply);

  const server = new Server();
  server.addService(FunctionRunnerServiceService, { runFunction });
  const mutualTls = ServerCredentials.createSsl(clientCert, [{ private_key: key, cert_chain: cert }], true);
  server.bindAsync(address, mutualTls, (error) => {
    if (error) throw error;
  });
}
