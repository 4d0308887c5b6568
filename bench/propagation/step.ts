// The test-only step, as a server of its own. It calls our function and edits the answer, where one
// might expect it to run after it: the smallest TTL of a pipeline wins, so no later step could undo ours.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  FunctionRunnerServiceService,
  Resource,
  type RunFunctionRequest,
  type RunFunctionResponse,
} from '@crossplane-org/function-sdk-typescript';
import { Client, credentials, type handleUnaryCall, Server, ServerCredentials } from '@grpc/grpc-js';
import type { Variant } from './variants.ts';

/** The SDKs' default, which a function with no fast path would return. */
const PLAIN_TTL = { seconds: 60, nanos: 0 };

/** Each manifest makes an Object and a Usage. They arrive with the Gateway, so the breaker opens then. */
function padding(namespace: string, count: number) {
  const manifests = Array.from({ length: count }, (_, index) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: `padding-${index}`, namespace },
  }));
  return { name: 'padding', dependsOn: ['gateway-class', 'gateway-namespace'], manifests };
}

/** What an earlier step would compose for Gate, on the control plane itself. */
const DIRECT_GATEWAY = Resource.fromPartial({
  resource: {
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'Gateway',
    spec: { gatewayClassName: 'envoy', listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] },
  },
});

function strip(response: RunFunctionResponse, variant: Variant): RunFunctionResponse {
  if (variant !== 'no-gate' && variant !== 'gate-alone') return response;
  const resources = response.desired?.resources ?? {};
  delete resources['gateway-observer'];
  if (variant === 'no-gate') delete resources.gateway?.resource?.spec.readiness;
  return { ...response, meta: { tag: response.meta?.tag ?? '', ttl: PLAIN_TTL } };
}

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

const runFunction: handleUnaryCall<RunFunctionRequest, RunFunctionResponse> = ({ request }, reply) => {
  const { variant, paddingManifests, input } = request.input!;
  if (paddingManifests > 0) {
    const { namespace } = request.observed!.composite!.resource!.spec.gateway;
    input.components = [padding(namespace, paddingManifests)];
  }
  if (variant === 'direct')
    request.desired = { composite: undefined, resources: { gateway: DIRECT_GATEWAY } };
  client.makeUnaryRequest(
    path,
    requestSerialize,
    responseDeserialize,
    { ...request, input },
    (error, response) => reply(error, response && strip(response, variant)),
  );
};

const server = new Server();
server.addService(FunctionRunnerServiceService, { runFunction });
const mutualTls = ServerCredentials.createSsl(clientCert, [{ private_key: key, cert_chain: cert }], true);
server.bindAsync(address, mutualTls, (error) => {
  if (error) throw error;
});
